<?xml version="1.0" encoding="UTF-8"?>
<suite><name>Shop</name><sections><section><name>Checkout</name><sections><section><name>Card</name><cases>
<case><id>C1</id><title>Pay</title><priority>High</priority><references>SHOP-1</references>
<custom><preconds>The cart holds a *mug*</preconds><steps_separated>
<step><index>1</index><content>Enter %Holder%
Expected Result: The name is shown</content></step>
<step><index>2</index><content>Click Pay</content><expected>![](index.php?/attachments/get/1)</expected></step>
</steps_separated></custom></case>
<case><id>C2</id><title>Leave</title><custom><steps>Click Back
Click Home</steps><expected>The shop opens</expected></custom></case>
</cases></section></sections></section></sections></suite>
