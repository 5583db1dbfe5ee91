{# The manifest of a SCORM 1.2 package. #}
<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="{{ id }}" version="1" xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{{ title|truncate(200, leeway=0) }}</title>
      <item identifier="lessons" identifierref="site">
        <title>{{ title|truncate(200, leeway=0) }}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="site" type="webcontent" adlcp:scormtype="sco" href="launch.html">
      {% for file in files %}
      <file href="{{ file|urlencode }}"/>
      {% endfor %}
    </resource>
  </resources>
</manifest>
