<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.rejoin</groupId>
    <artifactId>rejoin-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>rejoin-client</artifactId>
  <description>The Java client library, free of Spring</description>

  <properties>
    <jib.skip>true</jib.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.rejoin</groupId>
      <artifactId>rejoin-wire</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.rejoin</groupId>
      <artifactId>rejoin-fuzz</artifactId>
      <type>test-jar</type>
    </dependency>
  </dependencies>
</project>
