<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.rejoin</groupId>
    <artifactId>rejoin-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>rejoin-gateway</artifactId>
  <description>The one public HTTP address: games, tokens, limits, cache and events</description>

  <dependencies>
    <dependency>
      <groupId>dev.rejoin</groupId>
      <artifactId>rejoin-platform</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.cloud</groupId>
      <artifactId>spring-cloud-starter-gateway-server-webflux</artifactId>
      <exclusions>
        <!-- Five platforms' libraries for HTTP/3. -->
        <exclusion>
          <groupId>io.netty</groupId>
          <artifactId>netty-codec-native-quic</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.springframework.cloud</groupId>
      <artifactId>spring-cloud-loadbalancer</artifactId>
    </dependency>
    <!-- package.json names the same version, for its types. -->
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>preact</artifactId>
      <version>10.28.0</version>
    </dependency>
    <dependency>
      <groupId>dev.rejoin</groupId>
      <artifactId>rejoin-platform</artifactId>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <groupId>dev.rejoin</groupId>
      <artifactId>rejoin-fuzz</artifactId>
      <type>test-jar</type>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>../docs</directory>
        <includes>
          <include>openapi.yaml</include>
        </includes>
        <targetPath>rejoin</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
