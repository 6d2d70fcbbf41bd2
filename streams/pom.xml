<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.qpsim</groupId>
    <artifactId>qpsim</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>qpsim-streams</artifactId>
  <description>The wire: codecs, TCP, framing stages, the link and its faults, captures</description>

  <properties>
    <module.name>io.qpsim.streams</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.qpsim</groupId>
      <artifactId>qpsim-config</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.pekko</groupId>
      <artifactId>pekko-stream_2.13</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.pekko</groupId>
      <artifactId>pekko-stream-testkit_2.13</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
