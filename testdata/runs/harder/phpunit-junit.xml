stty: 'standard input': Inappropriate ioctl for device
stty: 'standard input': Inappropriate ioctl for device
<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="ATest" file="/project/ATest.php" tests="3" assertions="1" errors="1" warnings="0" failures="0" skipped="1" time="0.003394">
    <testcase name="testRisky" class="ATest" classname="ATest" file="/project/ATest.php" line="3" assertions="0" time="0.002598">
      <error type="PHPUnit\Framework\RiskyTestError">ATest::testRisky
This test did not perform any assertions

/project/ATest.php:3</error>
    </testcase>
    <testcase name="testInc" class="ATest" classname="ATest" file="/project/ATest.php" line="3" assertions="0" time="0.000367">
      <skipped/>
    </testcase>
    <testcase name="testOk" class="ATest" classname="ATest" file="/project/ATest.php" line="3" assertions="1" time="0.000429"/>
  </testsuite>
</testsuites>
