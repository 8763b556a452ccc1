<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category">
    <category><text>$course$/top/Coins: basics</text></category>
  </question>
  <question type="multichoice">
    <name><text>Streak</text></name>
    <questiontext format="html">
      <text><![CDATA[<p dir="ltr" style="text-align: left;">After five heads, what is the chance of heads?<br></p>]]></text>
    </questiontext>
    <generalfeedback format="html"><text>Flips are independent.</text></generalfeedback>
    <single>true</single>
    <correctfeedback format="html"><text>Your answer is correct.</text></correctfeedback>
    <answer fraction="0" format="html">
      <text>Less than 50%</text>
      <feedback format="html"><text>Tails is never due.</text></feedback>
    </answer>
    <answer fraction="100" format="html"><text>Exactly&amp;nbsp;50%</text></answer>
    <answer fraction="0" format="html"><text>More than 50%</text></answer>
  </question>
  <question type="truefalse">
    <questiontext format="plain_text"><text>Is p = 0.03 the chance that Zoë’s coin is fair?</text></questiontext>
    <answer fraction="0"><text>true</text></answer>
    <answer fraction="100"><text>false</text></answer>
  </question>
  <question type="category">
    <category><text>$course$/top/Counting</text></category>
  </question>
  <question type="numerical">
    <questiontext format="html"><text>What is the chance of two heads in three flips?</text></questiontext>
    <generalfeedback format="html"><text>HHT, HTH and THH.</text></generalfeedback>
    <answer fraction="100"><text>0.375</text><tolerance>0.005</tolerance></answer>
  </question>
  <question type="multichoice">
    <questiontext format="html"><text>Which is significant at the 5% level?</text></questiontext>
    <answer fraction="100" format="html"><text><![CDATA[<p>p < 0.05</p>]]></text></answer>
    <answer fraction="0" format="html"><text><![CDATA[p &gt; 0.05]]></text></answer>
    <answer fraction="0" format="html"><text><![CDATA[p<sup>2</sup> = 0.25]]></text></answer>
  </question>
</quiz>
