<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.rejoin</groupId>
    <artifactId>rejoin-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>rejoin-simulation</artifactId>
  <description>Simulated players, for the demos and the benchmark</description>

  <properties>
    <jib.skip>true</jib.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.rejoin</groupId>
      <artifactId>rejoin-client</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.rejoin</groupId>
      <artifactId>rejoin-platform</artifactId>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-codec-http</artifactId>
    </dependency>
    <dependency>
      <groupId>org.hdrhistogram</groupId>
      <artifactId>HdrHistogram</artifactId>
      <version>2.2.2</version>
    </dependency>
  </dependencies>
</project>
