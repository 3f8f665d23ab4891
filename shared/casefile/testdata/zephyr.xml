<project><testCases>
<testCase id="1" key="S-T1"><folder>Shop</folder><labels><label>smoke</label></labels><issues><issue><key>SHOP-1</key></issue></issues>
<name>Search for &lt;b&gt;</name><parameters><parameter><name>Term</name><defaultValue>mug</defaultValue></parameter></parameters>
<testScript type="steps"><steps><step index="0"><description><![CDATA[Enter <var>Term</var>&nbsp;and <var>cups</var> in <<box>>]]></description>
<expectedResult><![CDATA[<b>Found</b><table><tr><td>Mug</td><td>8</td></tr></table>]]></expectedResult><testData>NA</testData></step></steps></testScript></testCase>
<testCase id="2" key="S-T2"><name>Sign in</name><testDataWrapper>
<testDataRow><testDataColumns><testData><name>User</name><value>a</value></testData></testDataColumns></testDataRow>
<testDataRow><testDataColumns><testData><name>User</name><value>b</value></testData></testDataColumns></testDataRow></testDataWrapper>
<testScript type="plain"><details><![CDATA[<ol><li>Enter <var>User</var></li><li>Click Go</li></ol>Expected result<br>Hello is shown]]></details></testScript></testCase>
</testCases></project>
