<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest" errors="2" failures="1" skipped="1" tests="7" time="0.025" timestamp="2026-12-26T05:08:28.966434" hostname="localhost"><testcase classname="test_a" name="test_fix" time="0.000"><error message="failed on setup with &quot;KeyError: 'x'&quot;">@pytest.fixture
&gt;   def f(): raise KeyError("x")
E   KeyError: 'x'

test_a.py:3: KeyError</error></testcase><testcase classname="test_a" name="test_td" time="0.000"><error message="failed on teardown with &quot;KeyError: 'td'&quot;">@pytest.fixture
    def td():
      yield
&gt;     raise KeyError("td")
E     KeyError: 'td'

test_a.py:7: KeyError</error></testcase><testcase classname="test_a.TestK" name="test_p[a - b]" time="0.001"><failure message="AssertionError: assert 'a - b' == 'c.d'&#10;  - c.d&#10;  + a - b">self = &lt;test_a.TestK object at 0x7f970db65450&gt;, n = 'a - b'

    @pytest.mark.parametrize("n",["a - b","c.d"])
    def test_p(self,n):
      print("=== 3 passed in 0.1s ===")
&gt;     assert n=="c.d"
E     AssertionError: assert 'a - b' == 'c.d'
E       - c.d
E       + a - b

test_a.py:14: AssertionError</failure></testcase><testcase classname="test_a.TestK" name="test_p[c.d]" time="0.000" /><testcase classname="test_a" name="test_xf" time="0.000"><skipped type="pytest.xfail" message="" /></testcase><testcase classname="test_a" name="test_xp" time="0.000" /></testsuite></testsuites>