<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.rejoin</groupId>
    <artifactId>rejoin-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>rejoin-system-tests</artifactId>
  <description>The tests that start a deployment, run the jars, or span modules</description>

  <properties>
    <jib.skip>true</jib.skip>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.rejoin</groupId>
      <artifactId>rejoin-cli</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.rejoin</groupId>
      <artifactId>rejoin-platform</artifactId>
      <type>test-jar</type>
    </dependency>
    <!-- The driver's classes name these annotations, and javac warns without them. -->
    <dependency>
      <groupId>org.checkerframework</groupId>
      <artifactId>checker-qual</artifactId>
      <version>3.49.5</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
      <version>3.0.9</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.icegreen</groupId>
      <artifactId>greenmail</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- These tests mostly wait. Each fork has a deployment of its own. -->
          <forkCount>2</forkCount>
        </configuration>
      </plugin>
      <!-- Tests named *IT run the built jar. -->
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <argLine>-Xmx512m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC</argLine>
          <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
          <properties>
            <configurationParameters>junit.jupiter.execution.timeout.default = 8m</configurationParameters>
          </properties>
        </configuration>
        <executions>
          <execution>
            <id>default</id>
            <configuration>
              <forkCount>2</forkCount>
              <!-- BenchIT first, as it is long and would end alone. -->
              <runOrder>alphabetical</runOrder>
              <systemPropertyVariables>
                <!-- Maven would make the placeholder empty if it stood alone. -->
                <fork>fork-${surefire.forkNumber}</fork>
              </systemPropertyVariables>
              <excludes>
                <exclude>**/cluster/*</exclude>
              </excludes>
            </configuration>
          </execution>
          <!-- Twelve processes need the cores to themselves. -->
          <execution>
            <id>cluster</id>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
            <configuration>
              <classesDirectory>${project.build.outputDirectory}</classesDirectory>
              <summaryFile>${project.build.directory}/failsafe-reports/cluster-summary.xml</summaryFile>
              <!-- OutagesIT last, as it leaves replicas down. -->
              <runOrder>reversealphabetical</runOrder>
              <includes>
                <include>**/cluster/*IT.java</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
