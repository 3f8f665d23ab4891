<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="Shop"><testsuite name="Cart">
<testcase internalid="70" name="Open the cart"><externalid>1</externalid><importance>3</importance>
<preconditions><![CDATA[<p>One mug is in it.</p>]]></preconditions><keywords><keyword name="smoke"/></keywords>
<steps><step><step_number>1</step_number><actions><![CDATA[<p>Click &quot;Cart&quot;</p>]]></actions><expectedresults><![CDATA[<p>&lt;&lt;item&gt;&gt; is listed</p>]]></expectedresults></step></steps></testcase>
<testcase internalid="71" name="Again"><externalid>2</externalid>
<steps><step><actions><![CDATA[[ghost]"Step":1,"TestCase":"SH-1"[/ghost]]]></actions></step></steps></testcase>
</testsuite></testsuite>
