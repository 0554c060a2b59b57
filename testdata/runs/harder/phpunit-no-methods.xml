<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="/project/tests" tests="1" assertions="0" errors="0" warnings="1" failures="0" skipped="0" time="0.001593">
    <testsuite name="TempTest" file="/project/tests/TempTest.php" tests="1" assertions="0" errors="0" warnings="1" failures="0" skipped="0" time="0.001593">
      <testcase name="Warning" assertions="0" time="0.001593">
        <warning type="PHPUnit\Framework\Warning">Warning
No tests found in class "TempTest".</warning>
      </testcase>
    </testsuite>
  </testsuite>
</testsuites>
