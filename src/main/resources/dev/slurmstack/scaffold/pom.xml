<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>cluster</groupId>
  <artifactId>@NAME@</artifactId>
  <version>1</version>

  <properties>
    <slurmstack.version>@VERSION@</slurmstack.version>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>17</maven.compiler.release>
    <!-- Pulumi's Java host overrides these two to discover plugins. -->
    <mainClass>cluster.Main</mainClass>
    <mainArgs/>
    <!-- ./slurmstack builds elsewhere, because the Java host recompiles target/ while the pack runs. -->
    <buildDirectory>${project.basedir}/target</buildDirectory>
  </properties>

  <repositories>
    <!-- .mvn/maven.config names it too, for where a mirror takes the place of every repository. -->
    <repository>
      <id>in-project</id>
      <url>${project.baseUri}repository</url>
    </repository>
  </repositories>

  <dependencies>
    <dependency>
      <groupId>dev.slurmstack</groupId>
      <artifactId>slurmstack</artifactId>
      <version>${slurmstack.version}</version>
    </dependency>
  </dependencies>

  <build>
    <directory>${buildDirectory}</directory>
    <!-- ./slurmstack looks for a jar of this name. -->
    <finalName>slurmstack</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <configuration>
          <mainClass>${mainClass}</mainClass>
          <commandlineArgs>${mainArgs}</commandlineArgs>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
