<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testcase name="s" time="0.000610" classname="test"/>
	<!-- tests 0 -->
	<!-- suites 1 -->
	<!-- pass 0 -->
	<!-- fail 0 -->
	<!-- cancelled 0 -->
	<!-- skipped 0 -->
	<!-- todo 0 -->
	<!-- duration_ms 207.460756 -->
</testsuites>
