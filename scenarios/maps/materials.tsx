<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="materials" tilewidth="16" tileheight="16" tilecount="14" columns="14">
 <image source="materials.png" width="224" height="16"/>
 <tile id="0">
  <properties>
   <property name="material" value="bedrock"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="material" value="rock"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="material" value="dirt"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="material" value="sand"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="material" value="organic"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="material" value="wood"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="material" value="metal"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="material" value="glass"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="material" value="concrete"/>
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="material" value="ore"/>
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="material" value="water"/>
  </properties>
 </tile>
</tileset>
