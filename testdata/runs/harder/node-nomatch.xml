<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testcase name="a.test.js" time="0.135840" classname="test"/>
	<!-- tests 1 -->
	<!-- suites 0 -->
	<!-- pass 1 -->
	<!-- fail 0 -->
	<!-- cancelled 0 -->
	<!-- skipped 0 -->
	<!-- todo 0 -->
	<!-- duration_ms 168.930383 -->
</testsuites>
