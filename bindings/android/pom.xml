<?xml version="1.0" encoding="UTF-8"?>
<!-- This describes the AAR, which has no dependencies. It builds nothing. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.unfalter</groupId>
  <artifactId>unfalter</artifactId>
  <version>0.1.0</version>
  <packaging>aar</packaging>
  <name>unfalter</name>
  <description>Remove disfluencies from speech transcripts as the words arrive, on the device.</description>
  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>
</project>
