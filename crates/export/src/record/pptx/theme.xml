<a:theme xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" name="yarnscope">
  <a:themeElements>
    <a:clrScheme name="yarnscope">
      <a:dk1><a:srgbClr val="10141C"/></a:dk1>
      <a:lt1><a:srgbClr val="FFFFFF"/></a:lt1>
      <a:dk2><a:srgbClr val="3A4252"/></a:dk2>
      <a:lt2><a:srgbClr val="FBF9F4"/></a:lt2>
      <a:accent1><a:srgbClr val="2F7FD0"/></a:accent1>
      <a:accent2><a:srgbClr val="D06A2F"/></a:accent2>
      <a:accent3><a:srgbClr val="2F9E77"/></a:accent3>
      <a:accent4><a:srgbClr val="9A62C9"/></a:accent4>
      <a:accent5><a:srgbClr val="C94F7C"/></a:accent5>
      <a:accent6><a:srgbClr val="6B7686"/></a:accent6>
      <a:hlink><a:srgbClr val="2F7FD0"/></a:hlink>
      <a:folHlink><a:srgbClr val="9A62C9"/></a:folHlink>
    </a:clrScheme>
    <a:fontScheme name="yarnscope">
      <a:majorFont><a:latin typeface="Arial"/><a:ea typeface=""/><a:cs typeface=""/></a:majorFont>
      <a:minorFont><a:latin typeface="Arial"/><a:ea typeface=""/><a:cs typeface=""/></a:minorFont>
    </a:fontScheme>
    <a:fmtScheme name="yarnscope">
      <a:fillStyleLst>
        <a:solidFill><a:schemeClr val="phClr"/></a:solidFill>
        <a:solidFill><a:schemeClr val="phClr"/></a:solidFill>
        <a:solidFill><a:schemeClr val="phClr"/></a:solidFill>
      </a:fillStyleLst>
      <a:lnStyleLst>
        <a:ln w="9525"><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:ln>
        <a:ln w="9525"><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:ln>
        <a:ln w="9525"><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:ln>
      </a:lnStyleLst>
      <a:effectStyleLst>
        <a:effectStyle><a:effectLst/></a:effectStyle>
        <a:effectStyle><a:effectLst/></a:effectStyle>
        <a:effectStyle><a:effectLst/></a:effectStyle>
      </a:effectStyleLst>
      <a:bgFillStyleLst>
        <a:solidFill><a:schemeClr val="phClr"/></a:solidFill>
        <a:solidFill><a:schemeClr val="phClr"/></a:solidFill>
        <a:solidFill><a:schemeClr val="phClr"/></a:solidFill>
      </a:bgFillStyleLst>
    </a:fmtScheme>
  </a:themeElements>
</a:theme>
