<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="outer" time="0.002961" disabled="0" errors="0" tests="2" failures="2" skipped="1" hostname="localhost">
		<testsuite name="inner" time="0.002027" disabled="0" errors="0" tests="2" failures="1" skipped="0" hostname="localhost">
			<testcase name="good" time="0.000867" classname="test"/>
			<testcase name="bad" time="0.000388" classname="test" failure="no">
				<failure type="testCodeFailure" message="no">
Error [ERR_TEST_FAILURE]: no
    at async Promise.all (index 0)
    at async Promise.all (index 0) {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error: no
      at TestContext.&lt;anonymous> (/project/a.test.js:1:136)
      at Test.runInAsyncScope (node:async_hooks:214:14)
      at Test.run (node:internal/test_runner/test:1047:25)
      at Suite.processPendingSubtests (node:internal/test_runner/test:744:18)
      at Test.postRun (node:internal/test_runner/test:1173:19)
      at Test.run (node:internal/test_runner/test:1101:12)
      at async Promise.all (index 0)
      at async Suite.run (node:internal/test_runner/test:1442:7)
      at async Promise.all (index 0)
      at async Suite.run (node:internal/test_runner/test:1442:7)
}
				</failure>
			</testcase>
		</testsuite>
		<testcase name="later" time="0.000101" classname="test" failure="todo">
			<skipped type="todo" message="true"/>
			<failure type="testCodeFailure" message="todo">
Error [ERR_TEST_FAILURE]: todo
    at async Promise.all (index 0) {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error: todo
      at TestContext.&lt;anonymous> (/project/a.test.js:1:183)
      at Test.runInAsyncScope (node:async_hooks:214:14)
      at Test.run (node:internal/test_runner/test:1047:25)
      at Suite.processPendingSubtests (node:internal/test_runner/test:744:18)
      at Suite.postRun (node:internal/test_runner/test:1173:19)
      at Suite.run (node:internal/test_runner/test:1457:10)
      at async Promise.all (index 0)
      at async Suite.run (node:internal/test_runner/test:1442:7)
      at async startSubtestAfterBootstrap (node:internal/test_runner/harness:296:3)
}
			</failure>
		</testcase>
	</testsuite>
	<testsuite name="parent" time="0.000924" disabled="0" errors="0" tests="2" failures="0" skipped="0" hostname="localhost">
		<testcase name="kid" time="0.000108" classname="test"/>
		<testcase name="kid2" time="0.000362" classname="test"/>
	</testsuite>
	<testcase name="empty" time="0.000229" classname="test"/>
	<testcase name="slow" time="0.010418" classname="test" failure="test timed out after 10ms">
		<failure type="testTimeoutFailure" message="test timed out after 10ms">
[Error [ERR_TEST_FAILURE]: test timed out after 10ms] { code: 'ERR_TEST_FAILURE', failureType: 'testTimeoutFailure', cause: 'test timed out after 10ms' }
		</failure>
	</testcase>
	<testcase name="b.test.js" time="0.122482" classname="test" failure="test failed">
		<failure type="testCodeFailure" message="test failed">
[Error: test failed] { code: 'ERR_TEST_FAILURE', failureType: 'testCodeFailure', cause: 'test failed', exitCode: 1, signal: null }
		</failure>
	</testcase>
	<!-- tests 8 -->
	<!-- suites 3 -->
	<!-- pass 4 -->
	<!-- fail 2 -->
	<!-- cancelled 1 -->
	<!-- skipped 0 -->
	<!-- todo 1 -->
	<!-- duration_ms 405.280801 -->
</testsuites>
