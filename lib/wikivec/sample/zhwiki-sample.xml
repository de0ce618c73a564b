<!-- The wikivec sample wiki. Every page is model-written; none of it is Wikipedia text. -->
<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.mediawiki.org/xml/export-0.11/ http://www.mediawiki.org/xml/export-0.11.xsd" version="0.11" xml:lang="zh">
  <siteinfo>
    <sitename>Sample wiki</sitename>
    <dbname>samplewiki</dbname>
    <base>https://example.org/wiki/</base>
    <case>first-letter</case>
    <namespaces>
      <namespace key="-2" case="first-letter">Media</namespace>
      <namespace key="-1" case="first-letter">Special</namespace>
      <namespace key="0" case="first-letter" />
      <namespace key="1" case="first-letter">Talk</namespace>
      <namespace key="2" case="first-letter">User</namespace>
      <namespace key="3" case="first-letter">User talk</namespace>
      <namespace key="4" case="first-letter">Wikipedia</namespace>
      <namespace key="5" case="first-letter">Wikipedia talk</namespace>
      <namespace key="6" case="first-letter">File</namespace>
      <namespace key="7" case="first-letter">File talk</namespace>
      <namespace key="8" case="first-letter">MediaWiki</namespace>
      <namespace key="9" case="first-letter">MediaWiki talk</namespace>
      <namespace key="10" case="first-letter">Template</namespace>
      <namespace key="11" case="first-letter">Template talk</namespace>
      <namespace key="12" case="first-letter">Help</namespace>
      <namespace key="13" case="first-letter">Help talk</namespace>
      <namespace key="14" case="first-letter">Category</namespace>
      <namespace key="15" case="first-letter">Category talk</namespace>
      <namespace key="100" case="first-letter">Portal</namespace>
      <namespace key="101" case="first-letter">Portal talk</namespace>
      <namespace key="118" case="first-letter">Draft</namespace>
      <namespace key="119" case="first-letter">Draft talk</namespace>
      <namespace key="828" case="first-letter">Module</namespace>
      <namespace key="829" case="first-letter">Module talk</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>数学</title><ns>0</ns><id>1</id>
    <revision><id>1001</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1001</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="579" xml:space="preserve">'''数学'''（{{lang-en|mathematics}}）是研究数量、结构、空间和变化的学科。数学家从定义和公理出发，用逻辑推理证明定理。数学的主要分支有[[代数]]、[[几何学]]、[[数论]]和[[微积分]]。

== 应用 ==
数学是科学的基础，数学公式和方程广泛用于[[物理学]]和计算机科学。古代的人们为了计数和测量土地，已经开始研究数学问题。&lt;ref&gt;{{cite web|title=数学示例来源|url=https://example.org/1}}&lt;/ref&gt;

== 参考文献 ==
&lt;references /&gt;

[[Category:数学]][[Category:科学]]</text>
      <sha1>cglmtplvcbvjc1l12agcko9qey32z6a</sha1></revision>
  </page>
  <page>
    <title>几何学</title><ns>0</ns><id>2</id>
    <revision><id>1002</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1002</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="431" xml:space="preserve">'''几何学'''（{{lang-en|geometry}}）是研究图形和空间的[[数学]]分支。平面几何研究直线、[[三角形]]和[[圆]]的性质，立体几何研究空间图形的体积。古希腊数学家[[欧几里得]]从公理出发，证明了许多几何定理。后来的数学家引入坐标，用[[代数]]方程表示图形，使几何问题可以通过计算来解决。

[[Category:数学]][[Category:数学分支]]</text>
      <sha1>661xr2u46a49z2xwxt42y99s77olin3</sha1></revision>
  </page>
  <page>
    <title>代数</title><ns>0</ns><id>3</id>
    <revision><id>1003</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1003</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="454" xml:space="preserve">'''代数'''是研究符号、运算和结构的[[数学]]分支。初等代数用字母表示未知数，主要研究[[方程]]的解法和多项式的性质。抽象代数研究群、环、域等结构，[[线性代数]]研究向量和矩阵。数学家常用代数方法证明[[几何学]]和[[数论]]中的定理，代数公式也是学习其他数学分支的基础。

[[Category:数学]][[Category:数学分支]][[Category:缺少来源的条目]]</text>
      <sha1>l15rhn18de2i9b8lseijdrbifq97evd</sha1></revision>
  </page>
  <page>
    <title>微积分</title><ns>0</ns><id>4</id>
    <revision><id>1004</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1004</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="450" xml:space="preserve">'''微积分'''是研究极限、导数和积分的[[数学]]分支。导数表示[[函数]]变化的快慢，积分可以计算图形的面积和体积。十七世纪，[[牛顿]]和数学家[[莱布尼茨]]各自创立了微积分。微积分基本定理说明，微分和积分是互逆的运算。[[物理学]]中的许多定律都用微分方程表示，求解这些方程需要微积分的方法。

[[Category:数学]][[Category:数学分支]]</text>
      <sha1>2g5xm1dyehk3p9d18wxz6t8pogvgwap</sha1></revision>
  </page>
  <page>
    <title>數論</title><ns>0</ns><id>5</id>
    <revision><id>1005</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1005</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="447" xml:space="preserve">'''數論'''是研究整數性質的[[數學]]分支。數論的基本問題包括整除、[[素数|質數]]的分布和[[方程]]的整數解。許多數論問題容易理解，卻很難證明。數學家常用[[代数|代數]]和[[微积分|微積分]]的方法證明數論定理。古希臘數學家已經研究整數，現代的數論則是密碼學的基礎，可以用來保護資料的安全。

[[Category:数学]][[Category:数学分支]]</text>
      <sha1>7u5neu18x87c0851n72afa5meh0jq58</sha1></revision>
  </page>
  <page>
    <title>线性代数</title><ns>0</ns><id>6</id>
    <revision><id>1006</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1006</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="426" xml:space="preserve">'''线性代数'''是研究向量、矩阵和线性变换的[[数学]]分支，属于[[代数]]的一部分。它的基本问题是求解线性[[方程]]组。数学家用矩阵表示空间中的变换，用行列式计算图形的面积和体积。线性代数的定理和公式是[[几何学]]的重要工具，矩阵运算也广泛用于物理学和[[人工智能]]的研究。

[[Category:数学]][[Category:数学分支]]</text>
      <sha1>bpimh3wljpatx2jj22qie17yq75cdyw</sha1></revision>
  </page>
  <page>
    <title>概率论</title><ns>0</ns><id>7</id>
    <revision><id>1007</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1007</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="488" xml:space="preserve">'''概率论'''是研究随机现象的[[数学]]分支。概率是零到一之间的数，表示事件发生的可能性。数学家从公理出发定义概率，用[[函数]]描述随机变量的分布，并用[[微积分]]计算平均值。大数定律和中心极限定理是概率论的基本定理。概率论是[[统计学]]的基础，它的公式和方法也用于物理学的研究。
{{数学小作品}}

[[Category:数学]][[Category:数学分支]][[Category:数学小作品]]</text>
      <sha1>90vvivax4kobnhwlxcu9km373a4nota</sha1></revision>
  </page>
  <page>
    <title>函数</title><ns>0</ns><id>8</id>
    <revision><id>1008</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1008</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="437" xml:space="preserve">'''函数'''是[[数学]]中表示两个集合之间对应关系的概念，每个输入对应唯一的输出。函数可以用公式、表格或图形表示，例如&lt;math&gt;y=x^2&lt;/math&gt;的图形是一条抛物线。[[微积分]]研究函数的极限、导数和积分，[[代数]]研究多项式函数的性质。数学家常把求解[[方程]]的问题转化为寻找函数零点的问题。

[[Category:数学]][[Category:数学概念]]</text>
      <sha1>kvavvkh2r98pri298198j3gup0z6egj</sha1></revision>
  </page>
  <page>
    <title>方程</title><ns>0</ns><id>9</id>
    <revision><id>1009</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1009</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="425" xml:space="preserve">'''方程'''是[[数学]]中含有未知数的等式。使等式成立的数称为方程的解，求解方程是[[代数]]的基本问题。一元二次方程可以用公式求解，线性方程组可以用[[线性代数]]中的矩阵计算。数学家证明，一般的五次方程没有根式解。在[[几何学]]中，直线和圆等图形都可以用坐标和方程表示。

[[Category:数学]][[Category:数学概念]]</text>
      <sha1>a9jjgc4wy39u4llnuk6cudaehz08so1</sha1></revision>
  </page>
  <page>
    <title>素数</title><ns>0</ns><id>10</id>
    <revision><id>1010</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1010</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="455" xml:space="preserve">'''素数'''又称质数，是[[数学]]中大于一并且只能被一和自身整除的整数。最小的素数是二，它也是唯一的偶素数。算术基本定理说明，每个大于一的整数都可以分解为素数的乘积。数学家[[欧几里得]]证明了素数有无穷多个。素数的性质和分布是[[數論|数论]]研究的基本问题，其中许多猜想至今没有得到证明。

[[Category:数学]][[Category:数学概念]]</text>
      <sha1>picvyss5x9ij87cg69u0vhdyinsrwfu</sha1></revision>
  </page>
  <page>
    <title>三角形</title><ns>0</ns><id>11</id>
    <revision><id>1011</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1011</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="481" xml:space="preserve">'''三角形'''是[[幾何學]]中由三條線段圍成的圖形。平面三角形的內角和是一百八十度，面積等於底乘高的一半。直角三角形的三條邊滿足[[勾股定理]]，數學家為這個定理找到了許多證明。三角[[函数|函數]]表示邊和角的關係，是[[数学|數學]]中常用的工具，它的公式可以用來計算距離和高度。
{{数学小作品}}

[[Category:数学]][[Category:数学概念]][[Category:数学小作品]]</text>
      <sha1>e417d4webssiwvjb7c65ctyvdmotceh</sha1></revision>
  </page>
  <page>
    <title>圆</title><ns>0</ns><id>12</id>
    <revision><id>1012</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1012</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="489" xml:space="preserve">'''圆'''是[[几何学]]中的基本图形，由平面上到定点距离相等的所有点组成。这个定点称为圆心，这个距离称为半径。圆的周长与直径之比是[[圆周率]]，计算圆的面积的公式也要用到它。在[[数学]]中，圆可以用二次[[方程]]表示。数学家证明了许多关于圆的定理，例如每个[[三角形]]都有一个外接圆。
{{数学小作品}}

[[Category:数学]][[Category:数学概念]][[Category:数学小作品]]</text>
      <sha1>6ofjqjmro9zg0wsu1gyrvad5vu407l6</sha1></revision>
  </page>
  <page>
    <title>勾股定理</title><ns>0</ns><id>13</id>
    <revision><id>1013</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1013</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="432" xml:space="preserve">'''勾股定理'''是[[几何学]]的基本定理，说明直角[[三角形]]两条直角边的平方和等于斜边的平方。中国和希腊的古代数学家都研究过这个定理，[[欧几里得]]的著作中有它的证明。在[[数学]]中，这个公式常用来计算平面上两点的距离。寻找满足这个[[方程]]的整数，则是数论中一个古老的问题。

[[Category:数学]][[Category:数学概念]]</text>
      <sha1>2i1x2kyxddih2s6v8k34yeswblh00lq</sha1></revision>
  </page>
  <page>
    <title>物理学</title><ns>0</ns><id>14</id>
    <revision><id>1014</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1014</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="570" xml:space="preserve">'''物理学'''（{{lang-en|physics}}）是研究物质、[[能量]]和运动规律的自然科学。物理学家通过实验观察现象，再用[[数学]]建立理论。

== 分支 ==
经典物理学包括[[经典力学]]、热力学和电磁学。二十世纪，物理学家提出了[[相对论]]和[[量子力学]]，改变了人们对时间、空间和原子的认识。物理定律必须经过实验的检验。&lt;ref&gt;{{cite web|title=物理学示例来源|url=https://example.org/14}}&lt;/ref&gt;

== 参考文献 ==
{{reflist}}

[[Category:物理学]][[Category:科学]]</text>
      <sha1>oeixiimpniknwy583ezpfzw98lav3y7</sha1></revision>
  </page>
  <page>
    <title>艾萨克·牛顿</title><ns>0</ns><id>15</id>
    <revision><id>1015</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1015</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="696" xml:space="preserve">{{Infobox scientist|name=艾萨克·牛顿|field=物理学、数学}}
'''艾萨克·牛顿'''（{{lang-en|Isaac Newton}}，1643年—1727年{{NoteTag|日期按格里历计算。}}）是英国物理学家和数学家。他提出了三条运动定律和[[万有引力]]定律，建立了[[经典力学]]的理论。他通过实验发现白光由不同颜色的光组成，又是[[微积分]]的创立者之一。牛顿的理论解释了物体和行星的运动，对[[物理学]]的发展有深远的影响。&lt;ref&gt;{{cite web|title=物理学示例来源|url=https://example.org/15}}&lt;/ref&gt;

== 注释 ==
{{NoteFoot}}

== 参考文献 ==
&lt;references /&gt;

[[Category:物理学]][[Category:物理学家]]</text>
      <sha1>rwnt81i4vjb83259jd49txtwzv2nql0</sha1></revision>
  </page>
  <page>
    <title>阿尔伯特·爱因斯坦</title><ns>0</ns><id>16</id>
    <revision><id>1016</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1016</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="463" xml:space="preserve">'''阿尔伯特·爱因斯坦'''（{{lang-en|Albert Einstein}}，1879年—1955年）是出生于德国的理论物理学家。他提出了[[相对论]]，发现了质量和[[能量]]的关系，发展了[[牛顿]]的引力理论。他用光量子解释光电效应实验，推动了[[量子力学]]的建立，并因此获得诺贝尔物理学奖。他的研究对现代[[物理学]]的发展有深远的影响。

[[Category:物理学]][[Category:物理学家]]</text>
      <sha1>bjsbc70dtig5afpf2xg0xcguw935wwm</sha1></revision>
  </page>
  <page>
    <title>伽利略</title><ns>0</ns><id>17</id>
    <revision><id>1017</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1017</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="443" xml:space="preserve">'''伽利略'''（1564年—1642年）是意大利物理学家和天文学家。他通过斜面实验研究物体的运动，发现了落体定律，又用望远镜发现了木星的四颗卫星。他提出用实验和数学研究自然，对[[物理学]]的发展有深远的影响。后来[[艾萨克·牛顿]]在他的研究基础上提出运动定律，建立了[[经典力学]]的理论。

[[Category:物理学]][[Category:物理学家]]</text>
      <sha1>ry1tgbnv8f4xtyequif5gk5n3c29ob9</sha1></revision>
  </page>
  <page>
    <title>麥可·法拉第</title><ns>0</ns><id>18</id>
    <revision><id>1018</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1018</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="446" xml:space="preserve">'''麥可·法拉第'''（1791年—1867年）是英國物理學家和化學家。他透過實驗發現了電磁感應定律，並提出用力線描述電場和磁場。他的研究是[[电磁学|電磁學]]的基礎，也說明了運動的[[能量]]可以轉化為電能。後來[[麦克斯韦|馬克士威]]根據這些實驗建立了電磁理論，對[[物理學]]的發展有深遠的影響。

[[Category:物理学]][[Category:物理学家]]</text>
      <sha1>31kt4c1y81kibbfihw7e170vg67c80o</sha1></revision>
  </page>
  <page>
    <title>麦克斯韦</title><ns>0</ns><id>19</id>
    <revision><id>1019</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1019</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="455" xml:space="preserve">'''麦克斯韦'''（1831年—1879年）是英国物理学家和数学家。他在[[麥可·法拉第|法拉第]]实验的基础上建立了[[电磁学]]的理论，用一组方程描述电场和磁场，并提出光是一种电磁波。他还研究气体分子的运动，推动了[[热力学]]的发展。他的理论后来得到实验证实，对[[相对论]]和现代[[物理学]]有深远的影响。

[[Category:物理学]][[Category:物理学家]]</text>
      <sha1>3fwoqy99rtq5rkj9ly9jg1iao7olosq</sha1></revision>
  </page>
  <page>
    <title>尼尔斯·玻尔</title><ns>0</ns><id>20</id>
    <revision><id>1020</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1020</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="444" xml:space="preserve">'''尼尔斯·玻尔'''（1885年—1962年）是丹麦物理学家。他提出了[[原子]]结构的理论，认为电子只能具有特定的[[能量]]，从而解释了实验中发现的氢原子光谱。他因研究原子而获得诺贝尔物理学奖，是[[量子力学]]的创立者之一。他与[[爱因斯坦]]长期讨论量子理论，对现代物理学的发展有深远的影响。

[[Category:物理学]][[Category:物理学家]]</text>
      <sha1>tvgjait1fjrjykg78ofpdswj5rc77ai</sha1></revision>
  </page>
  <page>
    <title>经典力学</title><ns>0</ns><id>21</id>
    <revision><id>1021</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1021</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="432" xml:space="preserve">'''经典力学'''是研究物体运动和力的[[物理学]]理论。物理学家[[伽利略]]通过实验研究落体，[[牛顿]]随后提出了三条运动定律。根据这些定律，物体的加速度取决于它的质量和所受的力。物体的速度接近光速时，需要改用[[相对论]]；研究原子和电子的运动时，则需要[[量子力学]]的理论。

[[Category:物理学]][[Category:物理学理论]]</text>
      <sha1>j4ye91eyimeas7zddog2d4ycf9fli5e</sha1></revision>
  </page>
  <page>
    <title>相对论</title><ns>0</ns><id>22</id>
    <revision><id>1022</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1022</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="450" xml:space="preserve">'''相对论'''是关于时间、空间和引力的[[物理学]]理论，由物理学家[[爱因斯坦]]提出。狭义相对论认为真空中的光速不变，并给出质量和[[能量]]的关系。广义相对论把[[万有引力]]解释为时空的弯曲。这个理论已经得到许多实验的证实；物体运动很慢并且引力很弱时，它的结果接近[[经典力学]]的定律。

[[Category:物理学]][[Category:物理学理论]]</text>
      <sha1>p0f9xxabddcsgdcd92xluplve3qcdew</sha1></revision>
  </page>
  <page>
    <title>量子力學</title><ns>0</ns><id>23</id>
    <revision><id>1023</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1023</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="455" xml:space="preserve">'''量子力學'''是研究微觀粒子運動規律的[[物理學]]理論。實驗發現，[[原子]]中電子的[[能量]]並不連續，這種現象無法用[[经典力学|經典力學]]的定律解釋。二十世紀初，[[尼尔斯·玻尔|波耳]]等物理學家提出並發展了量子理論。它說明光和物質都具有波和粒子的性質，與[[相對論]]同為現代物理學的基礎。

[[Category:物理学]][[Category:物理学理论]]</text>
      <sha1>lrq2zr7tjvcxvl6b4xlh4nty9ww8acb</sha1></revision>
  </page>
  <page>
    <title>电磁学</title><ns>0</ns><id>24</id>
    <revision><id>1024</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1024</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="440" xml:space="preserve">'''电磁学'''是研究电荷、电场和磁场的[[物理学]]分支。物理学家通过实验发现，运动的电荷产生磁场，变化的磁场又产生电场。[[麥可·法拉第|法拉第]]发现了电磁感应定律，[[麦克斯韦]]建立了完整的电磁理论。根据这个理论，光是一种电磁波，可以在真空中传递[[能量]]，它的速度就是光速。

[[Category:物理学]][[Category:物理学理论]]</text>
      <sha1>go6chjg93ahskpk54wonfwjb82nhvds</sha1></revision>
  </page>
  <page>
    <title>热力学</title><ns>0</ns><id>25</id>
    <revision><id>1025</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1025</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="422" xml:space="preserve">'''热力学'''是研究热、温度和[[能量]]转化的[[物理学]]分支。热力学第一定律说明能量守恒，第二定律说明热不会自发地从低温物体传到高温物体。这些定律来自大量实验。[[麦克斯韦]]等物理学家提出，物质的温度可以用分子和[[原子]]的运动来解释，由此建立了统计物理的理论。

[[Category:物理学]][[Category:物理学理论]]</text>
      <sha1>6hn88e7qsm3v9ygu2ejumb9nhh0326h</sha1></revision>
  </page>
  <page>
    <title>万有引力</title><ns>0</ns><id>26</id>
    <revision><id>1026</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1026</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="454" xml:space="preserve">'''万有引力'''是具有质量的物体之间相互吸引的力，是[[物理学]]研究的基本作用之一。物理学家[[艾萨克·牛顿|牛顿]]提出，引力与两个物体质量的乘积成正比，与距离的平方成反比。这条定律解释了行星的运动，并得到实验的证实。后来[[阿尔伯特·爱因斯坦]]提出[[相对论]]，建立了更精确的引力理论。

[[Category:物理学]][[Category:物理学概念]]</text>
      <sha1>2cbkyb22559ynm6fbw2t95qlm0dkv25</sha1></revision>
  </page>
  <page>
    <title>能量</title><ns>0</ns><id>27</id>
    <revision><id>1027</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1027</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="449" xml:space="preserve">'''能量'''是[[物理学]]中表示物体做功能力的物理量，单位是焦耳。运动的物体具有动能，受到[[万有引力]]的物体具有势能。物理学家通过实验发现，能量可以转化，总量却保持不变，这就是[[热力学]]中的能量守恒定律。根据[[相对论]]，物质的质量也对应一定的能量，这个理论已经得到实验的证实。

[[Category:物理学]][[Category:物理学概念]]</text>
      <sha1>syi8ck0qxutdps0vbizlsusnbmpryjd</sha1></revision>
  </page>
  <page>
    <title>原子</title><ns>0</ns><id>28</id>
    <revision><id>1028</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1028</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="431" xml:space="preserve">'''原子'''是构成物质的一种微小粒子，由原子核和电子组成。物理学家通过实验发现，原子的质量几乎全部集中在原子核中。[[尼尔斯·玻尔]]提出，电子的[[能量]]改变时，原子会吸收或者发出光。现代[[物理学]]用[[量子力學|量子力学]]的理论描述电子的运动，并解释原子的结构和光谱。

[[Category:物理学]][[Category:物理学概念]]</text>
      <sha1>22jbtfrw8u65yqazfeq8bngh4x7ggzk</sha1></revision>
  </page>
  <page>
    <title>水果</title><ns>0</ns><id>29</id>
    <revision><id>1029</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1029</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="406" xml:space="preserve">'''水果'''是可以直接食用的多汁植物果实，味道多为甜或酸。水果含有水分、糖和[[维生素]]，可以生吃，也可以制成果汁、果酱和果干。温带地区主要种植[[苹果]]、[[梨]]和[[桃]]，热带地区主要种植[[香蕉]]和[[芒果]]。果实成熟时，果皮的颜色常常改变，果肉也变得更加香甜。

[[Category:水果]][[Category:食物]]</text>
      <sha1>3r4rg8pnk5oeuc07kxw3poqthmhiy1m</sha1></revision>
  </page>
  <page>
    <title>苹果</title><ns>0</ns><id>30</id>
    <revision><id>1030</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1030</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="644" xml:space="preserve">{{About|水果|其他含义|苹果 (消歧义)}}
[[File:Red apple.jpg|thumb|成熟的果实]]
'''苹果'''（学名：''Malus domestica''）是一种常见的[[水果]]，是蔷薇科果树的果实。果皮为红色、黄色或绿色，果肉清脆，味道酸甜，含有糖和维生素。

== 种植 ==
苹果和[[梨]]、[[桃]]一样适合在温带地区种植，果实多在秋季成熟。中国的主要产地有陕西和山东。苹果可以生吃，也可以制成果汁和果酱。&lt;ref&gt;{{cite web|title=水果示例来源|url=https://example.org/30}}&lt;/ref&gt;

== 参考文献 ==
{{reflist}}

[[Category:水果]][[Category:温带水果]]</text>
      <sha1>gplv1t0tejb4znjvntowwr564ddh456</sha1></revision>
  </page>
  <page>
    <title>香蕉</title><ns>0</ns><id>31</id>
    <revision><id>1031</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1031</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="424" xml:space="preserve">'''香蕉'''（{{lang-en|banana}}）是一种常见的热带[[水果]]，是芭蕉科植物的果实。果实长而弯曲，成熟时果皮由绿色变为黄色，果肉柔软，味道香甜，含有糖、钾和维生素。香蕉和[[芒果]]、[[菠萝]]一样适合在温暖的地区种植，主要产地有印度和中国南方。香蕉可以生吃，也可以制成果干。

[[Category:水果]][[Category:热带水果]]</text>
      <sha1>4opsvs3u4afvrh93fub8yh429gqvh0c</sha1></revision>
  </page>
  <page>
    <title>梨</title><ns>0</ns><id>32</id>
    <revision><id>1032</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1032</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="446" xml:space="preserve">'''梨'''是一种常见的[[水果]]，和[[苹果]]同为蔷薇科果树的果实。果皮多为黄色或绿色，果肉白色，清脆多汁，味道很甜，含有水分和维生素。梨适合在温带地区种植，春季开白花，果实成熟通常比[[桃]]晚。中国的主要产地有河北和安徽。梨可以生吃，也可以制成果汁和罐头。

[[Category:水果]][[Category:温带水果]][[Category:缺少来源的条目]]</text>
      <sha1>penw5ul1da3c4lm4kl4r5o3ls2hh7ru</sha1></revision>
  </page>
  <page>
    <title>桃</title><ns>0</ns><id>33</id>
    <revision><id>1033</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1033</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="409" xml:space="preserve">'''桃'''是一种原产于中国的[[水果]]，是蔷薇科果树的果实。果皮通常有细毛，果肉为白色或黄色，柔软多汁，味道香甜，中间有坚硬的果核。桃和[[苹果]]、[[樱桃]]一样适合在温带地区种植，果实多在夏季成熟。桃含有糖和维生素，可以生吃，也可以制成果汁、果酱和罐头。

[[Category:水果]][[Category:温带水果]]</text>
      <sha1>bkhgyn3431w97ycxs9ayb8xwdl00qm7</sha1></revision>
  </page>
  <page>
    <title>葡萄</title><ns>0</ns><id>34</id>
    <revision><id>1034</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1034</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="416" xml:space="preserve">'''葡萄'''是一种常见的[[水果]]，是藤本植物的果实。果实成串生长，成熟时果皮为紫色、红色或绿色，果肉比[[苹果]]柔软，味道酸甜，含有糖和维生素。葡萄和[[西瓜]]一样适合在阳光充足的地区种植，新疆是中国的主要产地。葡萄可以生吃，也可以制成果汁、果干和[[葡萄酒]]。

[[Category:水果]][[Category:温带水果]]</text>
      <sha1>ijkntv42t3erfv3e3wtffl114ewcmhr</sha1></revision>
  </page>
  <page>
    <title>西瓜</title><ns>0</ns><id>35</id>
    <revision><id>1035</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1035</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="406" xml:space="preserve">'''西瓜'''是一种夏季常见的[[水果]]，是葫芦科植物的果实。果实很大，果皮为绿色，果肉多为红色，清脆多汁，味道很甜。西瓜原产于非洲，和[[葡萄]]一样适合在阳光充足的地区种植。成熟的西瓜含有大量水分，也含有糖和维生素，可以生吃，也可以和[[草莓]]一起制成果汁。

[[Category:水果]][[Category:食物]]</text>
      <sha1>8hsxhtebyhrdng3j5iqagexmz3fq3l7</sha1></revision>
  </page>
  <page>
    <title>草莓</title><ns>0</ns><id>36</id>
    <revision><id>1036</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1036</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="401" xml:space="preserve">'''草莓'''是一種常見的[[水果]]，和[[蘋果]]同屬薔薇科植物。果實成熟時為紅色，表面有許多小籽，果肉柔軟多汁，味道酸甜，含有豐富的維生素。草莓適合在溫帶地區種植，也常在溫室中栽培。草莓和[[樱桃|櫻桃]]一樣不容易保存，可以生吃，也可以製成果汁和果醬。

[[Category:水果]][[Category:温带水果]]</text>
      <sha1>ragk8n36agdziqcv4095g3nqfnzz5y8</sha1></revision>
  </page>
  <page>
    <title>樱桃</title><ns>0</ns><id>37</id>
    <revision><id>1037</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1037</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="406" xml:space="preserve">'''樱桃'''是一种小型[[水果]]，和[[桃]]同为蔷薇科果树的果实。果皮多为红色，果肉多汁，味道酸甜，中间有一个果核。樱桃适合在温带地区种植，果实在春末夏初成熟，中国的主要产地有山东和辽宁。樱桃和[[草莓]]都含有糖和维生素，可以生吃，也可以制成果酱和罐头。

[[Category:水果]][[Category:温带水果]]</text>
      <sha1>i4rbi8gqz91wzrdgoalxuc9g6n2yu9o</sha1></revision>
  </page>
  <page>
    <title>芒果</title><ns>0</ns><id>38</id>
    <revision><id>1038</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1038</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="394" xml:space="preserve">'''芒果'''是一種常見的熱帶[[水果]]，是漆樹科果樹的果實。果實成熟時果皮為黃色或紅色，果肉柔軟多汁，味道香甜，含有糖和維生素。芒果和[[香蕉]]、[[荔枝]]一樣適合在溫暖的地區種植，主要產地有印度和泰國。芒果可以生吃，也可以製成果汁、果醬和果乾。

[[Category:水果]][[Category:热带水果]]</text>
      <sha1>b6e58f9ga2io7d2fpalsu58aacxebgv</sha1></revision>
  </page>
  <page>
    <title>菠萝</title><ns>0</ns><id>39</id>
    <revision><id>1039</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1039</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="446" xml:space="preserve">{{NoteTA|1=zh-cn:菠萝;zh-tw:鳳梨}}
'''菠萝'''又称-{凤梨}-，是一种原产于南美洲的热带[[水果]]。果皮粗糙坚硬，成熟的果肉为黄色，多汁而味道酸甜，含有糖和维生素。菠萝和[[香蕉]]、[[芒果]]一样适合在温暖的地区种植，中国的主要产地有广东和海南。菠萝去掉果皮以后可以生吃，也可以制成果汁和罐头。

[[Category:水果]][[Category:热带水果]]</text>
      <sha1>09mzeobdo86ym1qeo1au0qnzan1mu2j</sha1></revision>
  </page>
  <page>
    <title>荔枝</title><ns>0</ns><id>40</id>
    <revision><id>1040</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1040</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="412" xml:space="preserve">'''荔枝'''是一种原产于中国南方的[[水果]]，是常绿果树的果实。果皮为红色，果肉白色而半透明，柔软多汁，味道很甜，含有糖和维生素。荔枝和[[香蕉]]、[[菠萝]]一样适合在温暖的地区种植，果实在夏季成熟，主要产地有广东和广西。荔枝可以生吃，也可以制成果干和罐头。

[[Category:水果]][[Category:热带水果]]</text>
      <sha1>q2wsmtl20g1d64s6iaexesnkocfbfa5</sha1></revision>
  </page>
  <page>
    <title>动物</title><ns>0</ns><id>41</id>
    <revision><id>1041</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1041</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="416" xml:space="preserve">'''动物'''是以其他生物为食物的多细胞生物，大多能够自由活动。动物生活在森林、草原和海洋等栖息地，其中[[老虎]]和[[大熊猫]]属于哺乳动物，[[企鹅]]和[[丹顶鹤]]属于鸟类。有的动物捕食猎物，有的动物以植物为食。由于栖息地减少，许多野生物种的数量下降，需要人类的保护。

[[Category:动物]][[Category:生物]]</text>
      <sha1>h5u4qrrmjv7pzm6x6bgyz30lstksx9u</sha1></revision>
  </page>
  <page>
    <title>老虎</title><ns>0</ns><id>42</id>
    <revision><id>1042</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1042</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="424" xml:space="preserve">'''老虎'''是一种大型猫科哺乳[[动物]]，分布在亚洲，主要生活在森林中。老虎身体强壮，皮毛有黑色条纹，尾巴很长。它和[[豹]]一样通常单独活动，捕食鹿和野猪等猎物，不像[[狮子]]那样群居。幼崽由雌性抚养。由于栖息地减少，野生老虎的数量很少，已经成为受到保护的濒危物种。

[[Category:动物]][[Category:哺乳动物]]</text>
      <sha1>0zbsasoicmmrfrf7ba1b8y8i9ml4ppq</sha1></revision>
  </page>
  <page>
    <title>狮子</title><ns>0</ns><id>43</id>
    <revision><id>1043</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1043</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="419" xml:space="preserve">'''狮子'''是一种大型猫科哺乳[[动物]]，主要分布在非洲，生活在草原上。狮子身体强壮，皮毛为黄褐色，雄性有鬃毛。与[[老虎]]和[[豹]]不同，狮子是群居动物，常常合作捕食[[斑马]]等猎物，幼崽由雌性共同抚养。由于栖息地减少，野生狮子的数量下降，许多种群生活在保护区中。

[[Category:动物]][[Category:哺乳动物]]</text>
      <sha1>ivv9xni832cnouig75mes2iwrdevhjw</sha1></revision>
  </page>
  <page>
    <title>豹</title><ns>0</ns><id>44</id>
    <revision><id>1044</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1044</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="407" xml:space="preserve">'''豹'''是一種貓科哺乳[[動物]]，分布在亞洲和非洲，生活在森林和草原中。豹的身體比[[老虎]]小，皮毛有黑色斑點，尾巴很長。牠通常單獨活動，捕食羚羊等獵物，並把食物拖到樹上，以免被[[狮子|獅子]]搶走。由於棲息地減少，野生豹的數量下降，在許多地方受到保護。

[[Category:动物]][[Category:哺乳动物]]</text>
      <sha1>nkn0dl9qlo63wt63v5qjhp5up1u2s2t</sha1></revision>
  </page>
  <page>
    <title>大熊猫</title><ns>0</ns><id>45</id>
    <revision><id>1045</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1045</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="455" xml:space="preserve">{{Taxobox|name=大熊猫|familia=熊科}}
'''大熊猫'''是一种熊科哺乳[[动物]]，只分布在中国，生活在山区的森林中。它身体肥胖，皮毛黑白相间，尾巴很短。与捕食猎物的[[老虎]]不同，大熊猫主要以[[竹子]]为食，通常单独活动，幼崽由雌性抚养。野生大熊猫的数量不多，它的栖息地受到保护，[[成都]]建有繁育基地。

[[Category:动物]][[Category:哺乳动物]]</text>
      <sha1>ly02q8wfciy2sdrfezy7pfucduzlpe7</sha1></revision>
  </page>
  <page>
    <title>狼</title><ns>0</ns><id>46</id>
    <revision><id>1046</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1046</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="443" xml:space="preserve">'''狼'''是一种犬科哺乳[[动物]]，分布在亚洲、欧洲和北美洲，生活在森林和草原中。狼身体强壮，皮毛多为灰色，尾巴下垂。它和[[狮子]]一样是群居动物，常常合作捕食鹿等猎物，并共同抚养幼崽。[[狗]]由古代的狼驯化而来。由于栖息地减少，野生狼在许多地方受到保护。

[[Category:动物]][[Category:哺乳动物]][[Category:缺少来源的条目]]</text>
      <sha1>kozmnc7whb4hcu3nv5gdt5otzf91efa</sha1></revision>
  </page>
  <page>
    <title>大象</title><ns>0</ns><id>47</id>
    <revision><id>1047</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1047</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="421" xml:space="preserve">'''大象'''是陆地上现存最大的哺乳[[动物]]，分布在非洲和亚洲，生活在森林和草原中。大象身体巨大，鼻子很长，以草和树叶等植物为食。它是群居动物，雌性共同抚养幼崽，防止[[狮子]]或[[老虎]]捕食。由于偷猎和栖息地减少，野生大象的数量下降，已经成为受到保护的濒危物种。

[[Category:动物]][[Category:哺乳动物]]</text>
      <sha1>pfmay284mvoh8xlxoty5zoa4gg51pht</sha1></revision>
  </page>
  <page>
    <title>斑马</title><ns>0</ns><id>48</id>
    <revision><id>1048</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1048</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="415" xml:space="preserve">'''斑马'''是一种马科哺乳[[动物]]，分布在非洲，主要生活在草原上。斑马身体强壮，皮毛有黑白条纹，善于奔跑。它和[[大象]]一样是群居动物，以草等植物为食，常随季节迁徙。斑马是[[狮子]]经常捕食的猎物，幼崽出生不久就能站立。由于栖息地减少，一些野生种群需要保护。

[[Category:动物]][[Category:哺乳动物]]</text>
      <sha1>9dn4njrs4cfkeo09jhul4pz5phhgmx8</sha1></revision>
  </page>
  <page>
    <title>海豚</title><ns>0</ns><id>49</id>
    <revision><id>1049</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1049</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="417" xml:space="preserve">'''海豚'''是一類生活在水中的哺乳[[動物]]，廣泛分布在世界各地的海洋。海豚的身體呈流線形，和[[蓝鲸|藍鯨]]一樣用肺呼吸，幼崽由雌性撫養。牠們是群居動物，和[[企鹅|企鵝]]一樣捕食魚類，並能利用回聲尋找獵物。由於棲息地受到污染，一些野生物種的數量下降，需要保護。

[[Category:动物]][[Category:哺乳动物]]</text>
      <sha1>pild2jous9pzqocu1lgq0pj221ye3l9</sha1></revision>
  </page>
  <page>
    <title>蓝鲸</title><ns>0</ns><id>50</id>
    <revision><id>1050</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1050</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="422" xml:space="preserve">'''蓝鲸'''是现存最大的哺乳[[动物]]，广泛分布在世界各地的海洋。它的身体可以长达{{convert|30|m|ft}}，体重远远超过[[大象]]。蓝鲸和[[海豚]]一样生活在水中，用肺呼吸，主要以磷虾为食，幼崽由雌性抚养。由于过去遭到大量捕杀，野生蓝鲸的数量很少，已经成为受到保护的濒危物种。

[[Category:动物]][[Category:哺乳动物]]</text>
      <sha1>nbizps7o5f9w7tl49k1zqzq4bp77wjx</sha1></revision>
  </page>
  <page>
    <title>企鹅</title><ns>0</ns><id>51</id>
    <revision><id>1051</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1051</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="415" xml:space="preserve">'''企鹅'''是一类不会飞的鸟类[[动物]]，主要分布在南半球，生活在海洋和海岸。企鹅的羽毛多为黑白两色，身体和[[海豚]]一样适合游泳，捕食鱼类和磷虾。与[[丹顶鹤]]不同，它们常常聚成大群繁殖，雌性和雄性共同抚养幼鸟。由于栖息地变化，一些野生物种的数量下降，需要保护。

[[Category:动物]][[Category:鸟类]]</text>
      <sha1>ilsgx06vr7lipaolyjofzivk8k8e9jw</sha1></revision>
  </page>
  <page>
    <title>丹顶鹤</title><ns>0</ns><id>52</id>
    <revision><id>1052</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1052</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="406" xml:space="preserve">'''丹顶鹤'''是一种大型鸟类[[动物]]，分布在亚洲东部，生活在[[黑龙江]]流域等地的湿地中。它身体的羽毛多为白色，头顶为红色，捕食鱼虾，也以植物为食。雌性和雄性共同抚养幼鸟。由于栖息地减少，野生丹顶鹤的数量很少，在中国和[[大熊猫]]一样是受到重点保护的物种。

[[Category:动物]][[Category:鸟类]]</text>
      <sha1>s04d0o0hmly03b9eig2psdfxd890g4u</sha1></revision>
  </page>
  <page>
    <title>北京</title><ns>0</ns><id>53</id>
    <revision><id>1053</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1053</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="613" xml:space="preserve">{{Infobox settlement|name=北京|type=直辖市}}
'''北京'''是中国的首都和直辖市，位于华北平原北部，与[[天津]]相邻。北京人口众多，是全国的政治、文化和交通中心，有高速铁路通往[[上海]]和[[广州]]。

== 历史 ==
这座城市历史悠久，曾是元朝、[[明朝]]和[[清朝]]的都城。著名景点有故宫、天坛和长城，市区有许多大学和博物馆，每年吸引大量游客。&lt;ref&gt;{{cite web|title=城市示例来源|url=https://example.org/53}}&lt;/ref&gt;

== 参考文献 ==
&lt;references /&gt;

[[Category:中国城市]][[Category:直辖市]]</text>
      <sha1>fw1h13nssvl0f0n7pqqx9dxqwba11r5</sha1></revision>
  </page>
  <page>
    <title>上海</title><ns>0</ns><id>54</id>
    <revision><id>1054</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1054</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="479" xml:space="preserve">{{Infobox settlement|name=上海|type=直辖市}}
'''上海'''是中国的直辖市，位于华东地区的[[长江]]入海口。上海人口众多，是全国的经济、金融和交通中心，也是重要的港口城市。市区有发达的地铁和两座大型机场，高速铁路通往[[北京市|北京]]、[[南京]]和[[杭州]]。这座城市的著名景点有外滩和豫园，商业繁荣，每年吸引大量游客。

[[Category:中国城市]][[Category:直辖市]]</text>
      <sha1>3540dj2tdg73up0m3r2idjq4g8erg3q</sha1></revision>
  </page>
  <page>
    <title>天津</title><ns>0</ns><id>55</id>
    <revision><id>1055</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1055</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="443" xml:space="preserve">'''天津'''是中国的直辖市，位于华北平原东北部，东临渤海，[[海河]]流经市区。天津人口众多，是北方重要的经济中心和港口城市，工业和商业发达。这座城市交通便利，有地铁和机场，高速铁路通往[[北京]]和[[上海]]。著名景点有五大道和古文化街，每年吸引大量游客。

[[Category:中国城市]][[Category:直辖市]][[Category:缺少来源的条目]]</text>
      <sha1>cr5mrkyr89ieev9vxm31qjjlbubclxt</sha1></revision>
  </page>
  <page>
    <title>重慶</title><ns>0</ns><id>56</id>
    <revision><id>1056</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1056</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="410" xml:space="preserve">'''重慶'''是中國的直轄市，位於西南地區，[[長江]]和[[嘉陵江]]在市區匯合。重慶人口眾多，是重要的經濟和交通中心，也是內河港口城市，工業發達。這座城市依山而建，有地鐵和機場，高速鐵路通往[[成都]]和[[西安]]。著名景點有大足石刻和洪崖洞，每年吸引大量遊客。

[[Category:中国城市]][[Category:直辖市]]</text>
      <sha1>2nazvsa7ub6yrlujarbwq28lm47lzcn</sha1></revision>
  </page>
  <page>
    <title>广州</title><ns>0</ns><id>57</id>
    <revision><id>1057</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1057</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="407" xml:space="preserve">'''广州'''是中国广东省的省会，位于华南地区，[[珠江]]流经市区。广州人口众多，是南方的经济、文化和交通中心，也是历史悠久的港口城市。这座城市商业发达，有地铁和机场，高速铁路通往[[深圳]]、[[武汉]]和[[北京]]。著名景点有白云山和陈家祠，每年吸引大量游客。

[[Category:中国城市]][[Category:省会]]</text>
      <sha1>lai9neq0n9jhzeg6dnmk3zkbotx8thv</sha1></revision>
  </page>
  <page>
    <title>深圳</title><ns>0</ns><id>58</id>
    <revision><id>1058</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1058</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="432" xml:space="preserve">'''深圳'''是中国广东省的城市，位于华南地区的[[珠江]]口东岸，与[[香港]]相邻。深圳在1980年成为经济特区，此后人口迅速增长，现在是重要的经济、金融和科技中心。这座城市交通便利，有港口、地铁和机场，高速铁路通往[[广州]]和[[上海]]。市区的公园和海滨景点每年吸引大量游客。

[[Category:中国城市]][[Category:港口城市]]</text>
      <sha1>s1ie0zposnkqgarcf73dkw2xjkfmazj</sha1></revision>
  </page>
  <page>
    <title>南京</title><ns>0</ns><id>59</id>
    <revision><id>1059</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1059</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="420" xml:space="preserve">'''南京'''是中国江苏省的省会，位于华东地区的[[扬子江|长江]]下游。南京人口众多，是重要的经济、文化和交通中心，市区有许多大学和博物馆。这座城市历史悠久，曾是[[明朝]]初年的都城，现在有高速铁路通往[[上海]]和[[杭州]]。著名景点有中山陵和玄武湖，每年吸引大量游客。

[[Category:中国城市]][[Category:省会]]</text>
      <sha1>ev96vve4sxvxpkv2wy9fs5ofn0a5hm7</sha1></revision>
  </page>
  <page>
    <title>杭州</title><ns>0</ns><id>60</id>
    <revision><id>1060</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1060</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="414" xml:space="preserve">'''杭州'''是中国浙江省的省会，位于华东地区，[[钱塘江]]流经市区。杭州人口众多，是全省的经济、文化和交通中心，商业发达。这座城市历史悠久，曾是[[宋朝|南宋]]的都城，现在有地铁和机场，高速铁路通往[[上海]]和[[南京]]。著名景点有西湖和灵隐寺，每年吸引大量游客。

[[Category:中国城市]][[Category:省会]]</text>
      <sha1>3hc4epg5y6q954h62g8jsck5f0mri1n</sha1></revision>
  </page>
  <page>
    <title>西安</title><ns>0</ns><id>61</id>
    <revision><id>1061</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1061</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="427" xml:space="preserve">'''西安'''是中国陕西省的省会，古称长安，位于关中平原，北临[[渭河]]。西安人口众多，是西北地区的经济、文化和交通中心。这座城市历史悠久，曾是[[汉朝|西汉]]和[[唐朝]]的都城，现在有高速铁路通往[[北京]]和[[成都]]。著名景点有兵马俑和大雁塔，市区的博物馆每年吸引大量游客。

[[Category:中国城市]][[Category:省会]]</text>
      <sha1>4uvjyp9wpq92fbevweqb7sv282xrz24</sha1></revision>
  </page>
  <page>
    <title>成都</title><ns>0</ns><id>62</id>
    <revision><id>1062</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1062</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="412" xml:space="preserve">'''成都'''是中國四川省的省會，位於四川盆地西部，[[岷江]]流經境內。成都人口眾多，是西南地區的經濟、文化和交通中心。這座城市歷史悠久，商業發達，有地鐵和機場，高速鐵路通往[[重慶]]和[[西安]]。著名景點有武侯祠和都江堰，市區的公園和博物館每年吸引大量遊客。

[[Category:中国城市]][[Category:省会]]</text>
      <sha1>pj5o090gh7448xadd7p7t1s7c5v71w8</sha1></revision>
  </page>
  <page>
    <title>武汉</title><ns>0</ns><id>63</id>
    <revision><id>1063</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1063</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="411" xml:space="preserve">'''武汉'''是中国湖北省的省会，位于华中地区，[[长江]]和[[汉江]]在市区汇合。武汉人口众多，是中部的经济、文化和交通中心，工业发达，有许多大学。这座城市有港口、地铁和机场，高速铁路通往[[北京]]、[[上海]]和[[广州]]。著名景点有黄鹤楼和东湖，每年吸引大量游客。

[[Category:中国城市]][[Category:省会]]</text>
      <sha1>ku8yxigxpwitsq4swci08o9dd212yrk</sha1></revision>
  </page>
  <page>
    <title>长江</title><ns>0</ns><id>64</id>
    <revision><id>1064</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1064</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="734" xml:space="preserve">{{Infobox river|name=长江|mouth=东海}}
'''长江'''是中国最长的河流，全长约{{convert|6300|km|mi}}。它发源于青藏高原，干流自西向东流经四川、湖北和江苏等省，在[[上海]]注入东海。长江水量丰富，流域面积广大，上游多峡谷，建有水电站，中下游多平原和湖泊，航运发达，夏季常有洪水。

== 支流 ==
主要支流有[[岷江]]、[[嘉陵江]]、[[湘江]]和[[汉江]]。&lt;ref&gt;{{cite web|title=河流示例来源|url=https://example.org/64}}&lt;/ref&gt;
{| class="wikitable"
! 支流 !! 汇入地点
|-
| 岷江 || 宜宾
|-
| 嘉陵江 || 重庆
|-
| 汉江 || 武汉
|}

== 参考文献 ==
{{reflist}}

[[Category:中国河流]][[Category:长江水系]]</text>
      <sha1>mwapyk1ehpsc7pqi42whcliridmtok9</sha1></revision>
  </page>
  <page>
    <title>黄河</title><ns>0</ns><id>65</id>
    <revision><id>1065</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1065</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="556" xml:space="preserve">'''黄河'''是中国第二长的河流，长度仅次于[[长江]]，全长约{{convert|5464|km|mi}}。它发源于青藏高原，干流流经甘肃、河南和山东等地，最后注入渤海。主要支流有[[渭河]]和[[汾河]]。黄河上游建有水电站，中游流经黄土高原，河水含有大量泥沙，下游在历史上常有洪水。流域内的农田依靠河水灌溉。&lt;ref&gt;{{cite web|title=河流示例来源|url=https://example.org/65}}&lt;/ref&gt;

== 参考文献 ==
&lt;references /&gt;

[[Category:中国河流]][[Category:黄河水系]]</text>
      <sha1>j47602l2064eub1jx3uslz2iydgz9dl</sha1></revision>
  </page>
  <page>
    <title>珠江</title><ns>0</ns><id>66</id>
    <revision><id>1066</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1066</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="424" xml:space="preserve">'''珠江'''是中国南方的大河，是由西江、北江和东江等河流组成的水系。干流发源于云南，流经贵州、广西和广东，最后注入南海。珠江水量丰富，在中国仅次于[[长江]]，泥沙却比[[黄河]]少得多。流域上游多峡谷，建有水电站，下游是三角洲平原，航运发达，沿岸有[[广州]]等港口。

[[Category:中国河流]][[Category:外流河]]</text>
      <sha1>n3noxaqpauk9q2dgy551dftk79biopt</sha1></revision>
  </page>
  <page>
    <title>淮河</title><ns>0</ns><id>67</id>
    <revision><id>1067</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1067</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="449" xml:space="preserve">'''淮河'''是中国东部的河流，位于[[长江]]和[[黄河]]之间。它发源于桐柏山，干流自西向东流经河南、安徽和江苏，注入[[洪泽湖]]。淮河支流众多，流域内多平原，河水用于灌溉和航运。历史上黄河的泥沙淤塞了下游河道，使这里常有洪水，因此上游建有水库，沿岸筑有堤防。

[[Category:中国河流]][[Category:外流河]][[Category:缺少来源的条目]]</text>
      <sha1>m5idzett8pywabp7t0eg2oi26s36f62</sha1></revision>
  </page>
  <page>
    <title>黑龙江</title><ns>0</ns><id>68</id>
    <revision><id>1068</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1068</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="424" xml:space="preserve">'''黑龙江'''是亚洲东北部的河流，部分河段是中国和俄罗斯的界河。它的上源发源于蒙古高原和大兴安岭，干流向东流，最后注入鞑靼海峡。主要支流有[[松花江]]和[[乌苏里江]]。黑龙江水量丰富，流域面积广大，泥沙比[[黄河]]少，沿岸多森林和湿地。河水冬季结冰，夏季可以航运。

[[Category:中国河流]][[Category:外流河]]</text>
      <sha1>rlxmut060h2um4popzokncjypkemxt4</sha1></revision>
  </page>
  <page>
    <title>松花江</title><ns>0</ns><id>69</id>
    <revision><id>1069</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1069</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="422" xml:space="preserve">'''松花江'''是中國東北的河流，也是[[黑龍江]]最大的支流。它的南源發源於長白山，流經吉林和黑龍江兩省，在同江匯入幹流。松花江水量豐富，上游建有水電站，接納[[嫩江]]以後流經[[哈尔滨|哈爾濱]]。流域內多平原和濕地，河水用於灌溉和航運，冬季結冰，夏季有時發生洪水。

[[Category:中国河流]][[Category:外流河]]</text>
      <sha1>2nc9janeykt76l0yxgnovn8iqsq53n2</sha1></revision>
  </page>
  <page>
    <title>汉江</title><ns>0</ns><id>70</id>
    <revision><id>1070</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1070</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="418" xml:space="preserve">'''汉江'''又称汉水，是中国中部的河流，也是[[长江]]的主要支流。它发源于陕西南部，流经陕西和湖北，在[[武汉]]汇入长江干流。汉江流域与[[渭河]]流域以秦岭为界，上游多峡谷，建有水库和水电站，下游流经平原。汉江水量丰富，河水用于灌溉和航运，夏秋两季常有洪水。

[[Category:中国河流]][[Category:长江水系]]</text>
      <sha1>5zuq4lyfvcdstvbbzmhas5jaqs0dm9c</sha1></revision>
  </page>
  <page>
    <title>嘉陵江</title><ns>0</ns><id>71</id>
    <revision><id>1071</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1071</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="428" xml:space="preserve">'''嘉陵江'''是中国西部的河流，也是[[长江]]上游的主要支流。它发源于秦岭，流经陕西、甘肃和四川，在[[重慶|重庆]]汇入长江干流。嘉陵江流域面积比[[岷江]]大，主要支流有涪江和渠江。它的上游多峡谷，水量丰富，沿岸建有水电站，中下游的河水用于灌溉和航运，夏季常有洪水。

[[Category:中国河流]][[Category:长江水系]]</text>
      <sha1>1d5tsxn8gcdia7dhr344l7dakr8o724</sha1></revision>
  </page>
  <page>
    <title>岷江</title><ns>0</ns><id>72</id>
    <revision><id>1072</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1072</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="406" xml:space="preserve">'''岷江'''是中國西南的河流，也是[[長江]]上游的主要支流。它發源於岷山，自北向南流經四川，在宜賓匯入長江幹流。岷江水量豐富，主要支流有[[大渡河]]。流域上游多峽谷，建有水電站，中游的都江堰引河水灌溉[[成都]]平原，並能分流洪水和泥沙，下游可以航運。

[[Category:中国河流]][[Category:长江水系]]</text>
      <sha1>0p8qqx3en5qebaxlem48fa3tne19j1t</sha1></revision>
  </page>
  <page>
    <title>湘江</title><ns>0</ns><id>73</id>
    <revision><id>1073</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1073</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="409" xml:space="preserve">'''湘江'''是中国南方的河流，也是[[长江]]中游的主要支流。它发源于南岭，干流自南向北流经衡阳和[[长沙]]，最后注入洞庭湖。湘江水量丰富，支流众多，上游通过灵渠与[[珠江]]水系相连。流域内多丘陵，下游有平原和湖泊，河水用于灌溉和航运，春夏两季常有洪水。

[[Category:中国河流]][[Category:长江水系]]</text>
      <sha1>m8pdkkf6n6gkmll8ivccpiv8ow8cp1d</sha1></revision>
  </page>
  <page>
    <title>渭河</title><ns>0</ns><id>74</id>
    <revision><id>1074</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1074</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="427" xml:space="preserve">'''渭河'''是中国西北的河流，也是[[黄河]]最大的支流。它发源于甘肃，自西向东流经宝鸡和[[西安]]，在潼关汇入黄河干流。渭河的主要支流有泾河，流域北部是黄土高原，因此河水和[[汾河]]一样含有大量泥沙。它的上游多峡谷，中下游流经平原，河水用于灌溉，夏秋两季常有洪水。

[[Category:中国河流]][[Category:黄河水系]]</text>
      <sha1>sz7iv3ou1mdyyxhzpljy0r3drptyvtz</sha1></revision>
  </page>
  <page>
    <title>钱塘江</title><ns>0</ns><id>75</id>
    <revision><id>1075</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1075</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="421" xml:space="preserve">'''钱塘江'''是中国东南的河流，位于[[长江]]以南。它的北源新安江发源于安徽，干流流经浙江，经过[[杭州]]以后注入东海。钱塘江水量丰富，支流众多，流域上游建有水库和水电站，下游流经平原，河水用于灌溉和航运。河口的[[杭州湾]]呈喇叭形，潮水十分壮观，沿岸筑有堤防。

[[Category:中国河流]][[Category:外流河]]</text>
      <sha1>mss2uy33mmdd5lx4f0u1ag3r1dvk6mt</sha1></revision>
  </page>
  <page>
    <title>秦朝</title><ns>0</ns><id>76</id>
    <revision><id>1076</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1076</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="427" xml:space="preserve">'''秦朝'''（前221年—前207年）是中国历史上第一个统一的中央集权王朝，由[[秦始皇]]建立，定都咸阳。皇帝统治全国，朝廷推行郡县制度，统一文字和货币，并派军队修筑长城。秦朝结束了[[周朝]]末年以来的战争，但是赋税沉重，不久就在农民起义中灭亡。它的制度被[[汉朝]]继承。

[[Category:中国朝代]][[Category:中国历史]]</text>
      <sha1>7u52i8zbka8nx9mvq4028w38210wccs</sha1></revision>
  </page>
  <page>
    <title>周朝</title><ns>0</ns><id>77</id>
    <revision><id>1077</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1077</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="436" xml:space="preserve">'''周朝'''是中国历史上继[[商朝]]之后的王朝，由周武王建立，分为西周和东周两个时期。西周定都镐京，实行分封制度，由天子和诸侯统治各地。东周迁都洛邑，王室衰落，诸侯的军队之间战争不断。周朝灭亡以后，[[秦朝]]统一全国，开始使用皇帝的称号。周朝的礼制对[[汉朝]]影响很大。

[[Category:中国朝代]][[Category:中国历史]]</text>
      <sha1>aors67nwcvkr2bnvnqy2dl248nc463u</sha1></revision>
  </page>
  <page>
    <title>汉朝</title><ns>0</ns><id>78</id>
    <revision><id>1078</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1078</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="440" xml:space="preserve">'''汉朝'''（前202年—220年）是中国历史上继[[秦朝]]之后的统一王朝，由刘邦建立，分为西汉和东汉两个时期。西汉定都[[西安|长安]]，东汉定都洛阳。皇帝依靠官员和郡县制度统治全国，朝廷推崇儒学，派军队与匈奴作战，并开通丝绸之路。末年爆发农民起义，汉朝灭亡以后进入[[三国]]时期。

[[Category:中国朝代]][[Category:中国历史]]</text>
      <sha1>oh6vrcxfa9v7zozf288a2ja2lgd6clu</sha1></revision>
  </page>
  <page>
    <title>三国</title><ns>0</ns><id>79</id>
    <revision><id>1079</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1079</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="452" xml:space="preserve">'''三国'''是中国历史上[[汉朝]]灭亡以后的分裂时期，魏、蜀、吴三个政权并立。魏定都洛阳，蜀定都[[成都]]，吴主要定都建业。三国各有皇帝和朝廷，分别统治一方，军队之间战争不断。魏建立了选拔官员的九品中正制度。后来[[晋朝]]取代魏，并在280年灭吴，重新统一全国。

[[Category:中国朝代]][[Category:中国历史]][[Category:缺少来源的条目]]</text>
      <sha1>icybeaz7mdk544egdf9eetic85a0lya</sha1></revision>
  </page>
  <page>
    <title>晋朝</title><ns>0</ns><id>80</id>
    <revision><id>1080</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1080</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="419" xml:space="preserve">'''晋朝'''（266年—420年）是中國歷史上繼[[三國]]之後的王朝，由司馬炎建立，分為西晉和東晉兩個時期。西晉定都洛陽，曾經統一全國，後來在戰爭中滅亡。東晉定都[[南京|建康]]，皇帝統治南方，朝廷的官員和軍隊多由士族掌握。此後南北長期分裂，直到[[隋朝]]才重新統一。

[[Category:中国朝代]][[Category:中国历史]]</text>
      <sha1>lzrr10ravyg4y4qj5w27g2d0jg6ah8o</sha1></revision>
  </page>
  <page>
    <title>隋朝</title><ns>0</ns><id>81</id>
    <revision><id>1081</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1081</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="430" xml:space="preserve">'''隋朝'''（581年—618年）是中国历史上的统一王朝，由杨坚建立，定都大兴。隋朝的军队南下灭陈，结束了[[晋朝]]以来的长期分裂。皇帝通过三省六部统治全国，朝廷开始用考试选拔官员，并开凿[[大运河]]。由于战争频繁，赋税沉重，隋朝在农民起义中灭亡，它的制度被[[唐朝]]继承。

[[Category:中国朝代]][[Category:中国历史]]</text>
      <sha1>fed3qhjlhmznit3w4ihdxa97geirvid</sha1></revision>
  </page>
  <page>
    <title>唐朝</title><ns>0</ns><id>82</id>
    <revision><id>1082</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1082</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="631" xml:space="preserve">{{Infobox former country|name=唐|capital=长安}}
'''唐朝'''（618年—907年）是中国历史上继[[隋朝]]之后的统一王朝，由李渊建立，定都[[西安|长安]]。皇帝通过三省六部统治全国，朝廷用科举制度选拔官员。唐朝前期疆域辽阔，军队强大，诗歌十分繁荣。

== 衰亡 ==
安史之乱以后，朝廷逐渐衰落，末年爆发农民起义。唐朝灭亡以后，经过五代十国时期，[[宋朝]]建立。&lt;ref&gt;{{cite web|title=朝代示例来源|url=https://example.org/82}}&lt;/ref&gt;

== 参考文献 ==
{{reflist}}

[[Category:中国朝代]][[Category:中国历史]]</text>
      <sha1>5u9xssavwpw66wkhs75lq841p6d8zfb</sha1></revision>
  </page>
  <page>
    <title>宋朝</title><ns>0</ns><id>83</id>
    <revision><id>1083</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1083</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="423" xml:space="preserve">'''宋朝'''（960年—1279年）是中国历史上的王朝，由赵匡胤建立，分为北宋和南宋两个时期。北宋定都开封，南宋以[[杭州|临安]]为都城。宋朝结束了[[唐朝]]灭亡以后中原的混乱，皇帝依靠文官统治，朝廷用科举制度选拔官员。它的军队与辽、金多次发生战争，最后被[[元朝]]灭亡。

[[Category:中国朝代]][[Category:中国历史]]</text>
      <sha1>n1z9b9flo0pvka30umbntn8cwookq49</sha1></revision>
  </page>
  <page>
    <title>元朝</title><ns>0</ns><id>84</id>
    <revision><id>1084</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1084</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="415" xml:space="preserve">'''元朝'''（1271年—1368年）是中国历史上由蒙古族建立的统一王朝，开国皇帝是忽必烈，定都[[北京|大都]]。元朝的军队通过战争灭亡[[宋朝]]，统一全国。它的疆域辽阔，朝廷建立行省制度，派官员统治各地。末年赋税沉重，爆发农民起义，元朝在中原的统治被[[明朝]]取代。

[[Category:中国朝代]][[Category:中国历史]]</text>
      <sha1>4di5tor1igf0ck4l1cis6kstyuwri06</sha1></revision>
  </page>
  <page>
    <title>明朝</title><ns>0</ns><id>85</id>
    <revision><id>1085</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1085</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="421" xml:space="preserve">'''明朝'''（1368年—1644年）是中国历史上继[[元朝]]之后的统一王朝，由朱元璋建立，起初定都[[南京]]，后来迁都[[北京]]。皇帝废除丞相，直接统治全国，朝廷用科举制度选拔官员，并派军队修筑长城。末年战争不断，赋税沉重，明朝在农民起义中灭亡，随后[[清朝]]的军队入关。

[[Category:中国朝代]][[Category:中国历史]]</text>
      <sha1>r6c4kv7zfbp4gufon3krujduty4ju2o</sha1></revision>
  </page>
  <page>
    <title>清朝</title><ns>0</ns><id>86</id>
    <revision><id>1086</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1086</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="417" xml:space="preserve">'''清朝'''是中國歷史上最後一個統一的帝制王朝，由滿族建立。1644年[[明朝]]滅亡以後，清朝的軍隊入關，定都[[北京]]。皇帝統治遼闊的疆域，朝廷沿用科舉制度選拔官員。十九世紀以後，戰爭和起義不斷，清朝逐漸衰落。1912年皇帝退位，從[[秦朝]]開始的皇帝制度就此結束。

[[Category:中国朝代]][[Category:中国历史]]</text>
      <sha1>jonwg3676hjgkvmulehaq06nas5wo8m</sha1></revision>
  </page>
  <page>
    <title>电影</title><ns>0</ns><id>87</id>
    <revision><id>1087</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1087</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="424" xml:space="preserve">'''电影'''是用连续的画面和声音讲述故事的艺术。一部影片通常由导演、编剧和演员合作拍摄，剪辑以后在影院上映。观众购票的收入称为票房，优秀的影片可以在电影节获奖。华语电影有[[霸王别姬]]、[[臥虎藏龍|卧虎藏龙]]和[[苹果 (电影)|苹果]]等剧情片，[[千与千寻]]则是著名的动画片。

[[Category:电影]][[Category:艺术]]</text>
      <sha1>9iumk4kdrl3msu9elnl3n512xsy874a</sha1></revision>
  </page>
  <page>
    <title>苹果 (电影)</title><ns>0</ns><id>88</id>
    <revision><id>1088</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1088</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="634" xml:space="preserve">{{Infobox film|name=苹果|director=李玉|released=2007年}}
《'''苹果'''》（{{lang-en|Lost in Beijing}}）是2007年上映的中国剧情[[电影]]，由李玉导演，范冰冰、佟大为和梁家辉主演。影片在[[北京]]拍摄，讲述一对外来打工的夫妻与一对富裕夫妻之间的故事。这部影片曾入围柏林电影节的竞赛单元。导演和主要演员范冰冰后来再次合作，拍摄了剧情片《[[观音山 (电影)|观音山]]》。&lt;ref&gt;{{cite web|title=电影示例来源|url=https://example.org/88}}&lt;/ref&gt;

== 参考文献 ==
{{reflist}}

[[Category:电影]][[Category:华语电影]]</text>
      <sha1>n46b5l8yyy1ptrxaje1y7edb3u7m54n</sha1></revision>
  </page>
  <page>
    <title>观音山 (电影)</title><ns>0</ns><id>89</id>
    <revision><id>1089</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1089</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="408" xml:space="preserve">《'''观音山'''》是2011年上映的中国剧情[[电影]]，由李玉导演，张艾嘉、范冰冰和陈柏霖主演。影片在[[成都]]等地拍摄，讲述三个年轻人与一位失去儿子的母亲相识的故事。这是导演继《[[苹果 (电影)|苹果]]》之后拍摄的影片，演员范冰冰凭借片中的角色在东京电影节获奖。

[[Category:电影]][[Category:华语电影]]</text>
      <sha1>krttdl6jsqan3ts5bnz39n68z41eowy</sha1></revision>
  </page>
  <page>
    <title>霸王别姬</title><ns>0</ns><id>90</id>
    <revision><id>1090</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1090</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="436" xml:space="preserve">《'''霸王别姬'''》是1993年上映的剧情[[电影]]，由陈凯歌导演，张国荣、张丰毅和巩俐主演。影片讲述两位京剧演员半个世纪的故事，在戛纳电影节获奖，受到观众和影评人的好评。它和后来的影片《[[苹果 (电影)|苹果]]》都以北京为背景。演员巩俐还主演了剧情片《[[红高粱]]》和《[[活着]]》。

[[Category:电影]][[Category:华语电影]]</text>
      <sha1>1qt9nab6hohprbxk984sih00b8fq5xo</sha1></revision>
  </page>
  <page>
    <title>红高粱</title><ns>0</ns><id>91</id>
    <revision><id>1091</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1091</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="410" xml:space="preserve">《'''红高粱'''》是张艺谋导演的中国剧情[[电影]]，由巩俐和姜文主演，改编自莫言的小说。影片讲述山东乡村一座酒坊的故事，画面色彩浓烈，上映以后受到观众的好评，并于1988年在柏林电影节获奖。导演后来又拍摄了《[[活着]]》，演员巩俐后来还主演了《[[霸王别姬]]》。

[[Category:电影]][[Category:华语电影]]</text>
      <sha1>hc45ccm3fbjho358eblh22wpr1d74q2</sha1></revision>
  </page>
  <page>
    <title>活着</title><ns>0</ns><id>92</id>
    <revision><id>1092</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1092</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="456" xml:space="preserve">《'''活着'''》是1994年的中国剧情[[电影]]，由张艺谋导演，葛优和巩俐主演，改编自余华的小说。影片讲述一个普通家庭几十年的故事，受到观众和影评人的好评，演员葛优凭借片中的角色在戛纳电影节获奖。导演此前拍摄过《[[红高粱]]》，两位主演也都出演了影片《[[霸王别姬]]》。

[[Category:电影]][[Category:华语电影]][[Category:缺少来源的条目]]</text>
      <sha1>jy9q0e37ywmp8aeyo4znuc19598kt1k</sha1></revision>
  </page>
  <page>
    <title>臥虎藏龍</title><ns>0</ns><id>93</id>
    <revision><id>1093</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1093</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="413" xml:space="preserve">《'''臥虎藏龍'''》是2000年上映的武俠[[電影]]，由李安導演，周潤發、楊紫瓊和章子怡主演。影片改編自小說，講述一把寶劍失竊引起的故事，票房很高，受到觀眾的好評。它和同年的《[[花樣年華]]》都是著名的華語影片，並獲得奧斯卡最佳外語片獎，配樂中有[[大提琴]]獨奏。

[[Category:电影]][[Category:华语电影]]</text>
      <sha1>fqcaqx5d3oh4kczbjros7pi8e65vxj3</sha1></revision>
  </page>
  <page>
    <title>花樣年華</title><ns>0</ns><id>94</id>
    <revision><id>1094</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1094</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="421" xml:space="preserve">《'''花樣年華'''》是2000年上映的香港劇情[[電影]]，由王家衛導演，梁朝偉和張曼玉主演。影片講述兩位鄰居之間的愛情故事，畫面和配樂受到觀眾的好評，演員梁朝偉在坎城影展獲獎。它和《[[苹果 (电影)|蘋果]]》都描寫兩對夫妻的關係。梁朝偉後來還主演了《[[无间道|無間道]]》。

[[Category:电影]][[Category:华语电影]]</text>
      <sha1>jbo6idjbvbzalio7n952mxz090mmdza</sha1></revision>
  </page>
  <page>
    <title>无间道</title><ns>0</ns><id>95</id>
    <revision><id>1095</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1095</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="435" xml:space="preserve">《'''无间道'''》是2002年上映的香港警匪[[电影]]，由刘伟强和麦兆辉导演，刘德华和梁朝伟主演。影片在[[香港]]拍摄，讲述两个卧底的故事，票房很高，受到观众和影评人的好评，后来又拍摄了两部续集。演员梁朝伟凭借片中的角色多次获奖，他此前还主演过剧情片《[[花樣年華|花样年华]]》。

[[Category:电影]][[Category:华语电影]]</text>
      <sha1>l0dbipt2l4r9qapkdr43fyy3pk4yygp</sha1></revision>
  </page>
  <page>
    <title>泰坦尼克号 (电影)</title><ns>0</ns><id>96</id>
    <revision><id>1096</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1096</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="480" xml:space="preserve">{{NoteTA|G1=Movie}}
《'''-{zh-cn:泰坦尼克号;zh-tw:鐵達尼號}-'''》是1997年上映的美国爱情[[电影]]，由詹姆斯·卡梅隆导演。影片讲述两个年轻人在一艘即将沉没的客轮上相爱的故事，画面和配乐受到观众的好评，并获得[[奥斯卡金像奖|奥斯卡]]最佳影片奖。它的票房曾经位居世界第一，后来被同一位导演拍摄的影片《[[阿凡达]]》超过。

[[Category:电影]][[Category:外语电影]]</text>
      <sha1>9r9xxfk6vtba5wxmyzsio3k7zzlhaa9</sha1></revision>
  </page>
  <page>
    <title>阿凡达</title><ns>0</ns><id>97</id>
    <revision><id>1097</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1097</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="428" xml:space="preserve">《'''阿凡达'''》是2009年上映的美国科幻[[电影]]，由詹姆斯·卡梅隆导演和编剧。影片讲述一名士兵来到外星世界的故事，拍摄时记录演员的动作，再用[[计算机]]生成角色和画面。影片受到观众的好评，视觉效果多次获奖，票房超过了导演此前拍摄的《[[泰坦尼克号 (电影)|泰坦尼克号]]》。

[[Category:电影]][[Category:外语电影]]</text>
      <sha1>9zjj4dggt6giwai6baidcl145fz7j12</sha1></revision>
  </page>
  <page>
    <title>千与千寻</title><ns>0</ns><id>98</id>
    <revision><id>1098</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1098</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="435" xml:space="preserve">《'''千与千寻'''》是2001年上映的日本动画[[电影]]，由宫崎骏导演和编剧。影片讲述一个女孩误入神灵世界并救出父母的故事，画面和配乐受到观众的好评，在日本的票房超过了《[[泰坦尼克号 (电影)|泰坦尼克号]]》。它和《[[红高粱]]》一样曾在柏林电影节获奖，还获得了奥斯卡最佳动画片奖。

[[Category:电影]][[Category:外语电影]]</text>
      <sha1>ez11zgpni3llfzvsfq5ufevvs2kosq6</sha1></revision>
  </page>
  <page>
    <title>计算机</title><ns>0</ns><id>99</id>
    <revision><id>1099</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1099</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="466" xml:space="preserve">{{NoteTA|G1=IT}}
'''计算机'''又称电脑，是按照程序自动处理数据的电子设备。计算机由硬件和软件组成，硬件包括[[中央处理器]]、内存和硬盘，软件包括[[操作系统]]和应用程序。程序员用[[编程语言]]开发软件，用户通过键盘和屏幕运行程序。计算机可以存储文件，也可以连接[[互联网]]，与其他设备交换数据。

[[Category:计算机科学]][[Category:计算机硬件]]</text>
      <sha1>otq2x5ulkidvz6odp9lvcd3vw7ondlo</sha1></revision>
  </page>
  <page>
    <title>操作系统</title><ns>0</ns><id>100</id>
    <revision><id>1100</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1100</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="447" xml:space="preserve">'''操作系统'''是管理[[计算机]]硬件和软件的系统程序。它为应用程序分配[[中央处理器|处理器]]和内存，管理文件、设备和网络，并向用户提供界面。常见的操作系统有[[Windows 10]]、[[Linux]]和[[macOS]]。程序员开发的软件通过操作系统读取和存储数据，开发者也会不断发布新的版本，修复程序中的错误。

[[Category:计算机科学]][[Category:软件]]</text>
      <sha1>icb8p4v5tsyr6a48ptyw603pmn7wuzu</sha1></revision>
  </page>
  <page>
    <title>Windows 10</title><ns>0</ns><id>101</id>
    <revision><id>1101</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1101</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="592" xml:space="preserve">{{Infobox OS|name=Windows 10|developer=微软}}
'''Windows 10'''是[[微软]]开发的[[操作系统]]，于2015年发布，主要在个人[[计算机]]上运行。它提供图形界面和开始菜单，用户可以管理文件、安装软件和运行应用程序。这个版本支持多种硬件设备，并通过[[互联网]]更新系统，保护用户的数据。程序员还可以通过它的子系统运行[[Linux]]程序。&lt;ref&gt;{{cite web|title=计算机示例来源|url=https://example.org/101}}&lt;/ref&gt;

== 参考文献 ==
&lt;references /&gt;

[[Category:计算机科学]][[Category:软件]]</text>
      <sha1>fap1coj0aqi0sft6wy2rzhh92ysosy8</sha1></revision>
  </page>
  <page>
    <title>Linux</title><ns>0</ns><id>102</id>
    <revision><id>1102</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1102</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="439" xml:space="preserve">'''Linux'''是一类开放源代码的[[操作系统]]，它的内核于1991年首次发布，主要用[[C语言]]开发。它可以在个人[[计算机]]、服务器和手机等设备上运行，支持多种处理器和硬件。与[[Windows 10]]不同，用户可以自由修改它的代码，并发布新的版本。许多程序员用它开发软件、存储数据和提供网络服务。

[[Category:计算机科学]][[Category:软件]]</text>
      <sha1>cvzw5pbb3x1kodd0bwfqn166wiablya</sha1></revision>
  </page>
  <page>
    <title>MacOS</title><ns>0</ns><id>103</id>
    <revision><id>1103</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1103</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="461" xml:space="preserve">{{lowercase}}
'''macOS'''是[[苹果公司|蘋果公司]]開發的[[操作系统|作業系統]]，在該公司的個人[[计算机|電腦]]上執行。它提供圖形介面，使用者可以管理檔案、安裝軟體和執行應用程式，也可以透過網路與手機交換資料。它和[[Linux]]一樣提供命令列工具，許多程式設計師用它開發軟體，新的版本通常每年發布一次。

[[Category:计算机科学]][[Category:软件]]</text>
      <sha1>rj3o2nq4x3rs3nydirvurdty308ga7o</sha1></revision>
  </page>
  <page>
    <title>苹果公司</title><ns>0</ns><id>104</id>
    <revision><id>1104</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1104</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="634" xml:space="preserve">{{Infobox company|name=苹果公司|founded=1976年}}
'''苹果公司'''（{{lang-en|Apple Inc.}}）是美国的科技公司，成立于1976年，总部位于加利福尼亚州。公司开发[[计算机]]、[[智能手机]]等硬件设备，也开发[[macOS]]等[[操作系统]]和应用软件。它为自己的产品设计处理器，并通过网络向用户提供应用程序和数据存储服务。在个人电脑的软件市场上，它与[[微软]]长期竞争。&lt;ref&gt;{{cite web|title=计算机示例来源|url=https://example.org/104}}&lt;/ref&gt;

== 参考文献 ==
{{reflist}}

[[Category:计算机科学]][[Category:科技公司]]</text>
      <sha1>13928ght01w5ft4w3yndmeeo8p8tmjv</sha1></revision>
  </page>
  <page>
    <title>微软</title><ns>0</ns><id>105</id>
    <revision><id>1105</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1105</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="448" xml:space="preserve">'''微软'''（{{lang-en|Microsoft}}）是美国的科技公司，成立于1975年，总部位于华盛顿州。公司开发[[Windows 10]]等[[操作系统]]，也发布办公软件、[[数据库]]和供程序员使用的开发工具。它通过网络向用户提供服务器和数据存储服务，并销售硬件设备。在个人计算机的市场上，它与[[苹果公司]]长期竞争。

[[Category:计算机科学]][[Category:科技公司]]</text>
      <sha1>bx57zq5ckhhwyopzkro72sfuheih0cn</sha1></revision>
  </page>
  <page>
    <title>编程语言</title><ns>0</ns><id>106</id>
    <revision><id>1106</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1106</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="443" xml:space="preserve">'''编程语言'''是用来编写[[计算机]]程序的形式语言。程序员用代码描述数据和算法，再由编译器或解释器处理，使程序能够在[[中央处理器|处理器]]上运行。常见的编程语言有[[C语言]]和[[Python]]。有的语言适合开发[[操作系统]]和控制硬件，有的语言适合开发应用软件，为用户提供界面和网络服务。

[[Category:计算机科学]][[Category:软件]]</text>
      <sha1>keuvwbup94vs9w69op9wfoasl6r9fbx</sha1></revision>
  </page>
  <page>
    <title>Python</title><ns>0</ns><id>107</id>
    <revision><id>1107</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1107</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="429" xml:space="preserve">'''Python'''是一种开放源代码的[[编程语言]]，于1991年首次发布。它的代码简洁，例如&lt;code&gt;print(1)&lt;/code&gt;就是完整的程序。它可以在[[Linux]]和[[Windows 10]]等操作系统上运行，并自动管理内存。程序员常用它处理数据、开发网络软件和研究[[人工智能]]，用户也可以安装其他开发者发布的软件包。

[[Category:计算机科学]][[Category:软件]]</text>
      <sha1>kyx7j4ugfm6hotj0stf1i54p85jrjzo</sha1></revision>
  </page>
  <page>
    <title>互联网</title><ns>0</ns><id>108</id>
    <revision><id>1108</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1108</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="418" xml:space="preserve">'''互联网'''是连接全世界[[计算机]]的网络。各种设备按照共同的协议交换数据，服务器运行软件，并把数据存储在[[数据库]]中。用户可以通过电脑或[[智能手机]]上的应用程序浏览网页、发送邮件和下载文件。程序员也通过互联网合作开发代码，发布[[Linux]]等软件的新版本。

[[Category:计算机科学]][[Category:信息技术]]</text>
      <sha1>9co3l06tdinxvyfh9llotdem3u76hnq</sha1></revision>
  </page>
  <page>
    <title>数据库</title><ns>0</ns><id>109</id>
    <revision><id>1109</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1109</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="459" xml:space="preserve">'''数据库'''是在[[计算机|電腦]]中按照一定結構儲存的資料集合。管理資料庫的軟體在[[操作系统|作業系統]]上執行，負責讀寫檔案和分配記憶體，使用者可以用它查詢和修改資料。程式設計師用[[编程语言|程式語言]]開發應用程式，再透過網路連接伺服器。[[互联网|網際網路]]上的許多服務都依靠資料庫運作。

[[Category:计算机科学]][[Category:软件]]</text>
      <sha1>emo59eagondodemssyxgf0n9q7mfruk</sha1></revision>
  </page>
  <page>
    <title>中央处理器</title><ns>0</ns><id>110</id>
    <revision><id>1110</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1110</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="464" xml:space="preserve">'''中央处理器'''（{{lang-en|CPU}}）是[[计算机]]中负责运行程序的硬件。它从内存读取指令和数据，完成运算以后再存储结果。程序员用[[编程语言]]开发的软件，最终都要通过处理器的指令来运行。现代处理器通常有多个核心，由[[操作系统]]分配给不同的应用程序。[[智能手机]]和服务器等设备也使用处理器。

[[Category:计算机科学]][[Category:计算机硬件]]</text>
      <sha1>dj7a7sofcbefujggvitci7ym5y6sfo2</sha1></revision>
  </page>
  <page>
    <title>智能手机</title><ns>0</ns><id>111</id>
    <revision><id>1111</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1111</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="448" xml:space="preserve">'''智能手机'''是带有[[操作系统]]并且可以安装软件的手机，也是一种小型[[计算机]]。它的硬件包括[[中央处理器|处理器]]、内存和屏幕。用户通过触摸界面运行应用程序，存储文件，并连接[[互联网]]交换数据。[[苹果公司]]等科技公司不断发布新的设备和系统版本，许多程序员为它们开发软件。

[[Category:计算机科学]][[Category:计算机硬件]]</text>
      <sha1>t0id1n7vruchtd0r4u0a76qf3mqw6ej</sha1></revision>
  </page>
  <page>
    <title>乐器</title><ns>0</ns><id>112</id>
    <revision><id>1112</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1112</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="422" xml:space="preserve">'''乐器'''是用来演奏音乐的器具。按照发声的方法，乐器可以分为弦乐器、管乐器和打击乐器等。[[小提琴]]和[[二胡]]依靠琴弦振动发声，[[长笛]]依靠空气振动发声，[[钢琴]]则通过键盘演奏。每种乐器都有自己的音色和音域，演奏者可以独奏乐曲，也可以在乐队中合奏，或者为歌唱伴奏。

[[Category:乐器]][[Category:音乐]]</text>
      <sha1>1a3bgqgpes2euvdizlsasc5iimc3s0z</sha1></revision>
  </page>
  <page>
    <title>钢琴</title><ns>0</ns><id>113</id>
    <revision><id>1113</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1113</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="619" xml:space="preserve">{{Infobox instrument|name=钢琴|classification=键盘乐器}}
'''钢琴'''（{{lang-en|piano}}）是一种键盘[[乐器]]，起源于意大利，通常有八十八个琴键。演奏者按下琴键，琴槌敲击琴弦，使琴弦振动发声。钢琴音域宽广，音色丰富，可以同时演奏旋律与和声。它常用于独奏，也常为[[小提琴]]、[[大提琴]]和[[长笛]]伴奏，或与乐队合奏。许多作曲家为钢琴创作了乐曲。&lt;ref&gt;{{cite web|title=乐器示例来源|url=https://example.org/113}}&lt;/ref&gt;

== 参考文献 ==
&lt;references /&gt;

[[Category:乐器]][[Category:西洋乐器]]</text>
      <sha1>ov5tfobh37a3z2uvxcdb8ydlmpw0xce</sha1></revision>
  </page>
  <page>
    <title>小提琴</title><ns>0</ns><id>114</id>
    <revision><id>1114</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1114</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="421" xml:space="preserve">'''小提琴'''是一种弓弦[[乐器]]，有四根琴弦，琴身用木材制作。演奏者把琴放在肩上，用琴弓摩擦琴弦，使琴弦振动发声。小提琴音色明亮，音域比[[大提琴]]高，在乐队中常常演奏旋律。它可以独奏，也可以与[[钢琴]]合奏。许多作曲家为它创作了乐曲，它是古典音乐中的重要乐器。

[[Category:乐器]][[Category:西洋乐器]]</text>
      <sha1>7z57di99tfm2e6sfiuqo2enffp9xt6i</sha1></revision>
  </page>
  <page>
    <title>大提琴</title><ns>0</ns><id>115</id>
    <revision><id>1115</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1115</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="412" xml:space="preserve">'''大提琴'''是一種弓弦[[樂器]]，有四根琴弦，琴身用木材製作。演奏者坐著把琴放在兩腿之間，用琴弓摩擦琴弦，使琴弦振動發聲。大提琴音色渾厚，音域比[[小提琴]]低，在樂隊中常常演奏低音和抒情的旋律。它可以獨奏，也可以與[[鋼琴]]合奏，許多作曲家為它創作了樂曲。

[[Category:乐器]][[Category:西洋乐器]]</text>
      <sha1>olwe0tsa0pg0ua3v55mqkki9lapzoxc</sha1></revision>
  </page>
  <page>
    <title>吉他</title><ns>0</ns><id>116</id>
    <revision><id>1116</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1116</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="440" xml:space="preserve">'''吉他'''是一种弹拨[[乐器]]，通常有六根琴弦，琴身用木材制作。演奏者一手按弦，一手拨弦，使琴弦振动发声，方法与[[琵琶]]相似。吉他音色柔和，和[[钢琴]]一样可以同时演奏旋律与和声。它常用于独奏乐曲或者为歌唱伴奏，也常在流行音乐的乐队中与其他乐器合奏。

[[Category:乐器]][[Category:西洋乐器]][[Category:缺少来源的条目]]</text>
      <sha1>jx09llhdzdws0sl4n2fsb39e2oxlkrd</sha1></revision>
  </page>
  <page>
    <title>长笛</title><ns>0</ns><id>117</id>
    <revision><id>1117</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1117</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="407" xml:space="preserve">'''长笛'''是一种木管[[乐器]]，现在多用金属制作。演奏者横持管身，向吹孔吹气，使管内的空气振动发声，方法与[[笛子]]相似。长笛音色清澈，音域较高，在乐队中常和[[小提琴]]一起演奏旋律。它可以独奏，也可以由[[钢琴]]伴奏，许多古典音乐的作曲家为它创作了乐曲。

[[Category:乐器]][[Category:西洋乐器]]</text>
      <sha1>4t19dwhacutzai01hcdwap3cm7ykky0</sha1></revision>
  </page>
  <page>
    <title>小號</title><ns>0</ns><id>118</id>
    <revision><id>1118</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1118</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="404" xml:space="preserve">'''小號'''是一種銅管[[樂器]]，用金屬製作，通常有三個活塞。演奏者振動嘴唇，使管內的空氣振動發聲。小號音色明亮，音域比[[长号|長號]]高，在樂隊中常常演奏響亮的旋律。它可以獨奏，也可以與[[鋼琴]]合奏，常用於古典音樂和爵士樂，許多作曲家為它創作了樂曲。

[[Category:乐器]][[Category:西洋乐器]]</text>
      <sha1>e04obr6lbg2zt52mo92i13y2fjuoxyf</sha1></revision>
  </page>
  <page>
    <title>二胡</title><ns>0</ns><id>119</id>
    <revision><id>1119</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1119</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="416" xml:space="preserve">'''二胡'''是一种中国传统的弓弦[[乐器]]，有两根琴弦，琴筒用木材制作。演奏者用琴弓摩擦琴弦，使琴弦振动发声。二胡音色柔和，音域与[[小提琴]]相近，在民族乐队中常常演奏旋律。它可以独奏，也可以与[[琵琶]]和[[笛子]]合奏，或者为戏曲伴奏，著名的乐曲有《二泉映月》。

[[Category:乐器]][[Category:中国乐器]]</text>
      <sha1>lc301ne4c0hdm2jw7t1f54qxjzxrcio</sha1></revision>
  </page>
  <page>
    <title>琵琶</title><ns>0</ns><id>120</id>
    <revision><id>1120</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1120</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="416" xml:space="preserve">'''琵琶'''是一種中國傳統的彈撥[[樂器]]，有四根琴弦，琴身用木材製作。演奏者豎抱琴身，用手指撥弦，使琴弦振動發聲。琵琶音色清脆，音域寬廣，在民族樂隊中常常演奏旋律。它可以獨奏，也可以與[[二胡]]和[[古筝|古箏]]合奏，或者為歌唱伴奏，著名的樂曲有《十面埋伏》。

[[Category:乐器]][[Category:中国乐器]]</text>
      <sha1>0eocn9hgura2zz7ekipgu6ol0fu2c1g</sha1></revision>
  </page>
  <page>
    <title>古筝</title><ns>0</ns><id>121</id>
    <revision><id>1121</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1121</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="418" xml:space="preserve">'''古筝'''是一种中国传统的弹拨[[乐器]]，通常有二十一根琴弦，琴身用木材制作。演奏者用右手拨弦，使琴弦振动发声，左手按弦改变音高。古筝音色明亮，音域宽广，适合演奏流畅的旋律。它可以独奏，也可以在民族乐队中与[[琵琶]]和[[二胡]]合奏，著名的乐曲有《渔舟唱晚》。

[[Category:乐器]][[Category:中国乐器]]</text>
      <sha1>392qnwd5q2y8ufov53543gqja5bf7aa</sha1></revision>
  </page>
  <page>
    <title>笛子</title><ns>0</ns><id>122</id>
    <revision><id>1122</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1122</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="407" xml:space="preserve">'''笛子'''是一种中国传统的管[[乐器]]，通常用竹子制作。演奏者向吹孔吹气，使管内的空气振动发声。与[[长笛]]不同，笛子贴有笛膜，因此音色清脆明亮。它的音域较高，在民族乐队中常常演奏旋律，可以独奏乐曲，也可以与[[二胡]]和[[古筝]]合奏，或者为戏曲音乐伴奏。

[[Category:乐器]][[Category:中国乐器]]</text>
      <sha1>gvxc3jrjmo7r16n1iecto41609w2tgr</sha1></revision>
  </page>
  <page>
    <title>歐幾里得</title><ns>0</ns><id>123</id>
    <revision><id>1123</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1123</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="406" xml:space="preserve">'''歐幾里得'''是古希臘數學家，約在公元前三百年活動於亞歷山大城。他的著作《幾何原本》從定義和公理出發，用邏輯推理證明定理，是[[幾何學]]的基礎。書中研究了[[三角形]]和[[圆|圓]]等圖形的性質，也討論了[[數論]]問題。這種證明方法對後來的[[數學]]有深遠的影響。

[[Category:数学]][[Category:数学家]]</text>
      <sha1>kuygk8tsnkvji3zod04gyulmyztxd7e</sha1></revision>
  </page>
  <page>
    <title>莱布尼茨</title><ns>0</ns><id>124</id>
    <revision><id>1124</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1124</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="415" xml:space="preserve">'''莱布尼茨'''（1646年—1716年）是德国数学家和哲学家。他与[[牛顿]]各自创立了[[微积分]]，他设计的微分和积分符号至今仍在[[数学]]中使用。他研究曲线的性质和图形的面积，较早使用了[[函数]]这个名称，也研究过二进制运算和方程组的解法。他希望用符号和公式表示逻辑推理。

[[Category:数学]][[Category:数学家]]</text>
      <sha1>3f8ygsak8053fqqmgcnnvkmpxf69wfi</sha1></revision>
  </page>
  <page>
    <title>香港</title><ns>0</ns><id>125</id>
    <revision><id>1125</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1125</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="417" xml:space="preserve">'''香港'''是中國的特別行政區，位於華南地區的[[珠江]]口以東，與[[深圳]]相鄰。香港人口眾多，是重要的經濟、金融和交通中心，也是商業發達的港口城市。這座城市有地鐵和機場，高速鐵路通往[[广州|廣州]]和[[北京]]。著名景點有太平山和維多利亞港，每年吸引大量遊客。

[[Category:中国城市]][[Category:港口城市]]</text>
      <sha1>d2mxmybbax037ehvp84yy7rqgbb7g2g</sha1></revision>
  </page>
  <page>
    <title>哈爾濱</title><ns>0</ns><id>126</id>
    <revision><id>1126</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1126</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="403" xml:space="preserve">'''哈爾濱'''是中國黑龍江省的省會，位於東北地區，[[松花江]]流經市區。哈爾濱人口眾多，是全省的經濟、文化和交通中心，也是重要的工業城市。這座城市有地鐵和機場，高速鐵路通往[[北京]]和[[天津]]。著名景點有中央大街和太陽島，冬季的冰燈每年吸引大量遊客。

[[Category:中国城市]][[Category:省会]]</text>
      <sha1>2i03haxrxptkaau9kacqm8y3gwie1cp</sha1></revision>
  </page>
  <page>
    <title>汾河</title><ns>0</ns><id>127</id>
    <revision><id>1127</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1127</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="415" xml:space="preserve">'''汾河'''是中國北方的河流，也是[[黃河]]的主要支流，流域面積比[[渭河]]小。它發源於山西北部的管涔山，自北向南流經[[太原]]和臨汾，最後匯入黃河幹流。汾河流域位於黃土高原，河水含有大量泥沙，上游建有水庫，中下游流經盆地，河水用於灌溉，夏季有時發生洪水。

[[Category:中国河流]][[Category:黄河水系]]</text>
      <sha1>hxdzfukna0wvtj3rn8bxti4endqco7k</sha1></revision>
  </page>
  <page>
    <title>商朝</title><ns>0</ns><id>128</id>
    <revision><id>1128</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1128</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="400" xml:space="preserve">'''商朝'''是中國歷史上的早期王朝，由湯建立，曾經多次遷都，後期定都於殷。當時還沒有[[秦朝]]以後的皇帝制度，商王依靠貴族和官員統治各地，軍隊經常與周圍的部族發生戰爭。商朝留下了[[甲骨文]]和許多青銅器。牧野之戰以後，商朝滅亡，被[[周朝]]取代。

[[Category:中国朝代]][[Category:中国历史]]</text>
      <sha1>k23lgdwhifn3qhun6tq1fjfebqzst44</sha1></revision>
  </page>
  <page>
    <title>人工智能</title><ns>0</ns><id>129</id>
    <revision><id>1129</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1129</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="446" xml:space="preserve">'''人工智能'''是研究如何让[[计算机]]完成识别、推理和学习等任务的技术。程序员设计算法，用大量数据训练模型，再把模型用于软件和应用程序。训练需要处理器和内存等硬件，代码常用[[Python]]等[[编程语言]]开发。用户可以通过网络或[[智能手机]]等设备运行这些程序，翻译文字或识别图像。

[[Category:计算机科学]][[Category:信息技术]]</text>
      <sha1>ai51rxu9jjvqx4sfjzyxusytjepzq1w</sha1></revision>
  </page>
  <page>
    <title>長號</title><ns>0</ns><id>130</id>
    <revision><id>1130</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1130</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="394" xml:space="preserve">'''長號'''是一種銅管[[樂器]]，用金屬製作。演奏者振動嘴唇，使管內的空氣振動發聲，並推拉滑管改變音高。長號音色渾厚，音域比[[小號]]低，在樂隊中常常演奏和聲與莊嚴的旋律。它可以獨奏樂曲，也可以與[[鋼琴]]或其他樂器合奏，常用於古典音樂和爵士樂。

[[Category:乐器]][[Category:西洋乐器]]</text>
      <sha1>dr0zzbqjclpk2tghay6wvu3k08z993p</sha1></revision>
  </page>
  <page>
    <title>苹果 (消歧义)</title><ns>0</ns><id>131</id>
    <revision><id>1131</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1131</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="204" xml:space="preserve">'''苹果'''可以指：
* [[苹果]]，一种常见的水果。
* [[苹果公司]]，开发计算机和手机的美国科技公司。
* [[苹果 (电影)]]，2007年上映的中国电影。

{{disambig}}</text>
      <sha1>iyt6aje3jmr6gzy8bbnwiheh5mujub2</sha1></revision>
  </page>
  <page>
    <title>牛顿</title><ns>0</ns><id>132</id><redirect title="艾萨克·牛顿" />
    <revision><id>1132</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1132</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="31" xml:space="preserve">#REDIRECT [[艾萨克·牛顿]]</text>
      <sha1>k80hwaeempu63bbs3zx3ni5jwujybpy</sha1></revision>
  </page>
  <page>
    <title>牛顿爵士</title><ns>0</ns><id>133</id><redirect title="牛顿" />
    <revision><id>1133</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1133</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="20" xml:space="preserve">#REDIRECT [[牛顿]]</text>
      <sha1>6v12shhpcy6anjvsptgzpga21idkzgl</sha1></revision>
  </page>
  <page>
    <title>爱因斯坦</title><ns>0</ns><id>134</id><redirect title="阿尔伯特·爱因斯坦" />
    <revision><id>1134</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1134</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="40" xml:space="preserve">#REDIRECT [[阿尔伯特·爱因斯坦]]</text>
      <sha1>78i6i3hyzckfj8hk7qcrj769h09k2y6</sha1></revision>
  </page>
  <page>
    <title>北京市</title><ns>0</ns><id>135</id><redirect title="北京" />
    <revision><id>1135</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1135</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="21" xml:space="preserve">#重定向 [[北京]]</text>
      <sha1>9kngxxub0ku7q6auwm3ypv56thgcete</sha1></revision>
  </page>
  <page>
    <title>上海市</title><ns>0</ns><id>136</id><redirect title="上海" />
    <revision><id>1136</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1136</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="20" xml:space="preserve">#REDIRECT [[上海]]</text>
      <sha1>ishf37fbxqyvlb1h5uzt8xwd2hq6kww</sha1></revision>
  </page>
  <page>
    <title>扬子江</title><ns>0</ns><id>137</id><redirect title="长江" />
    <revision><id>1137</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1137</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="20" xml:space="preserve">#REDIRECT [[长江]]</text>
      <sha1>bc85lxe32fjvk8udmchfbthv1iq716e</sha1></revision>
  </page>
  <page>
    <title>几何</title><ns>0</ns><id>138</id><redirect title="几何学" />
    <revision><id>1138</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1138</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="23" xml:space="preserve">#REDIRECT [[几何学]]</text>
      <sha1>1hwtjoe1ercgpfu3j62xvk51590jiw9</sha1></revision>
  </page>
  <page>
    <title>质数</title><ns>0</ns><id>139</id><redirect title="素数" />
    <revision><id>1139</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1139</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="21" xml:space="preserve">#重定向 [[素数]]</text>
      <sha1>ozwq778h1428wl3vogrcs6q6tbg5r4z</sha1></revision>
  </page>
  <page>
    <title>电脑</title><ns>0</ns><id>140</id><redirect title="计算机" />
    <revision><id>1140</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1140</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="23" xml:space="preserve">#REDIRECT [[计算机]]</text>
      <sha1>ege2kwgujjfc06n10eygt9kvnjzbssu</sha1></revision>
  </page>
  <page>
    <title>熊猫</title><ns>0</ns><id>141</id><redirect title="大熊猫" />
    <revision><id>1141</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1141</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="23" xml:space="preserve">#REDIRECT [[大熊猫]]</text>
      <sha1>7nxd5z1c7ijgk4ad5stoit6cr8paqov</sha1></revision>
  </page>
  <page>
    <title>鳳梨</title><ns>0</ns><id>142</id><redirect title="菠萝" />
    <revision><id>1142</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1142</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="20" xml:space="preserve">#REDIRECT [[菠萝]]</text>
      <sha1>9vaye96ejmck4xr018d8ruo5cyi3dq2</sha1></revision>
  </page>
  <page>
    <title>Win10</title><ns>0</ns><id>143</id><redirect title="Windows 10" />
    <revision><id>1143</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1143</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="24" xml:space="preserve">#REDIRECT [[Windows 10]]</text>
      <sha1>f3civkhh81u4hy8pqycwsb9ybaefe4u</sha1></revision>
  </page>
  <page>
    <title>长江支流</title><ns>0</ns><id>144</id><redirect title="长江" />
    <revision><id>1144</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1144</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="27" xml:space="preserve">#REDIRECT [[长江#支流]]</text>
      <sha1>0838kec2pyqxlq2kiddbew7nyzpembv</sha1></revision>
  </page>
  <page>
    <title>Category:数学</title><ns>14</ns><id>145</id>
    <revision><id>1145</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1145</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="63" xml:space="preserve">本分类收录有关[[数学]]的条目。
[[Category:科学]]</text>
      <sha1>mr0642txr2dijz36pg3xehdxdk2xx3r</sha1></revision>
  </page>
  <page>
    <title>Category:水果</title><ns>14</ns><id>146</id>
    <revision><id>1146</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1146</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="54" xml:space="preserve">本分类收录各种[[水果]]。
[[Category:食物]]</text>
      <sha1>2avvyiamrzitievvrmp6pue0sbtaksp</sha1></revision>
  </page>
  <page>
    <title>Category:物理学家</title><ns>14</ns><id>147</id>
    <revision><id>1147</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1147</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="69" xml:space="preserve">本分类收录研究[[物理学]]的人物。
[[Category:物理学]]</text>
      <sha1>m8syj146wjm9qk8lu8fzsokzdcxv2ii</sha1></revision>
  </page>
  <page>
    <title>Category:中国城市</title><ns>14</ns><id>148</id>
    <revision><id>1148</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1148</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="33" xml:space="preserve">本分类收录中国的城市。</text>
      <sha1>0ggrn8lx9uico86gw9ku4m8de06ld34</sha1></revision>
  </page>
  <page>
    <title>Category:缺少来源的条目</title><ns>14</ns><id>149</id>
    <revision><id>1149</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1149</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="59" xml:space="preserve">__HIDDENCAT__
本分类收录需要补充来源的条目。</text>
      <sha1>fzx9ywnca9zajv8fvdjky96kbd37ln3</sha1></revision>
  </page>
  <page>
    <title>Category:数学小作品</title><ns>14</ns><id>150</id>
    <revision><id>1150</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1150</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="65" xml:space="preserve">本分类收录有待扩充的数学条目。
[[Category:数学]]</text>
      <sha1>ki2d978bxlsvnkt5h11382tsnei5o15</sha1></revision>
  </page>
  <page>
    <title>Template:数学小作品</title><ns>10</ns><id>151</id>
    <revision><id>1151</id><timestamp>2026-12-31T00:00:00Z</timestamp><contributor deleted="deleted" /><origin>1151</origin><model>wikitext</model><format>text/x-wiki</format>
      <text bytes="115" xml:space="preserve">''这篇有关[[数学]]的条目很短，欢迎扩充。''&lt;noinclude&gt;本模板放在条目的末尾。&lt;/noinclude&gt;</text>
      <sha1>orqplpwwcn7ep07uvk648t6vqtb8aww</sha1></revision>
  </page>
</mediawiki>
