<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.isomarch</groupId>
  <artifactId>isomarch-parent</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Isomarch</name>
  <description>A raymarching SDK for Java.</description>

  <modules>
    <module>core</module>
    <module>gl-backend</module>
    <module>examples</module>
    <module>benchmarks</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>

    <!-- The oldest LWJGL that a host may bring, so that nothing newer is used by accident. -->
    <lwjgl.version>3.3.3</lwjgl.version>
    <jmh.version>1.37</jmh.version>
    <!-- The last release that runs on JDK 17. -->
    <errorprone.version>2.42.0</errorprone.version>

    <!-- For every JVM that the build forks to run GL code. -->
    <jvm.flags>--enable-native-access=ALL-UNNAMED</jvm.flags>
    <tests.excludedTags>long</tests.excludedTags>

    <checks.skip>false</checks.skip>
    <!-- javac stops at the first file that warns. False lists every warning instead. -->
    <checks.strict>true</checks.strict>
    <checks.sourcePath>${project.build.directory}/checked-classes</checks.sourcePath>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.isomarch</groupId>
        <artifactId>isomarch-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.isomarch</groupId>
        <artifactId>isomarch-gl-backend</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.joml</groupId>
        <artifactId>joml</artifactId>
        <version>1.10.8</version>
      </dependency>
      <dependency>
        <groupId>org.jspecify</groupId>
        <artifactId>jspecify</artifactId>
        <version>1.0.1</version>
      </dependency>
      <dependency>
        <groupId>org.ow2.asm</groupId>
        <artifactId>asm</artifactId>
        <version>9.11.1</version>
      </dependency>
      <dependency>
        <groupId>org.lwjgl</groupId>
        <artifactId>lwjgl-bom</artifactId>
        <version>${lwjgl.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.5</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>exec-maven-plugin</artifactId>
          <version>3.6.4</version>
          <configuration>
            <executable>${java.home}/bin/java</executable>
            <workingDirectory>${project.basedir}/..</workingDirectory>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-source-plugin</artifactId>
          <version>3.4.0</version>
          <executions>
            <execution>
              <goals>
                <goal>jar-no-fork</goal>
              </goals>
              <configuration>
                <skipSource>${checks.skip}</skipSource>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-javadoc-plugin</artifactId>
          <version>3.12.0</version>
          <configuration>
            <skip>${checks.skip}</skip>
            <quiet>true</quiet>
            <!-- Not failOnWarnings, which JOML's incubator warning (see below) would always trip. -->
            <doclint>all</doclint>
            <excludePackageNames>io.isomarch.jvm:io.isomarch.plan:io.isomarch.plan.*:io.isomarch.expr.graph:io.isomarch.glsl.*:io.isomarch.scene.state:io.isomarch.shape.*</excludePackageNames>
            <detectOfflineLinks>false</detectOfflineLinks>
            <additionalJOptions>
              <additionalJOption>-J-XX:TieredStopAtLevel=1</additionalJOption>
              <additionalJOption>-J-XX:+UseSerialGC</additionalJOption>
            </additionalJOptions>
          </configuration>
          <executions>
            <execution>
              <goals>
                <goal>jar</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>

    <plugins>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
        <configuration>
          <java>
            <palantirJavaFormat>
              <version>2.103.0</version>
            </palantirJavaFormat>
          </java>
        </configuration>
        <executions>
          <execution>
            <phase>validate</phase>
            <goals>
              <goal>check</goal>
            </goals>
            <configuration>
              <skip>${checks.skip}</skip>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <compilerArgs>
            <!-- Core exports to the GL module, which does not exist yet when core compiles: hence -module. -->
            <arg>-Xlint:deprecation,rawtypes,unchecked,-module</arg>
            <arg>-parameters</arg>
            <arg>-XDcompilePolicy=simple</arg>
            <arg>--should-stop=ifError=FLOW</arg>
          </compilerArgs>
        </configuration>
        <executions>
          <!--
            The checks are compiles of their own, into their own folders, for two reasons. Classes left by an unchecked
            build cannot pass for checked. And warnings can fail only on the class path: on the module path JOML draws
            one about jdk.incubator.vector, which JDK 17 cannot switch off.
          -->
          <execution>
            <id>check-main</id>
            <phase>process-sources</phase>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <skipMain>${checks.skip}</skipMain>
              <failOnWarning>${checks.strict}</failOnWarning>
              <proc>none</proc>
              <outputDirectory>${project.build.directory}/checked-classes</outputDirectory>
              <excludes>
                <exclude>module-info.java</exclude>
              </excludes>
              <compilerArgs combine.children="append">
                <!-- On the usual source path javac would find module-info.java by itself. -->
                <arg>--source-path=${checks.sourcePath}</arg>
                <arg>-Xplugin:ErrorProne -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=io.isomarch -XepOpt:NullAway:CustomInitializerAnnotations=org.openjdk.jmh.annotations.Setup -XepOpt:NullAway:ExcludedFieldAnnotations=org.openjdk.jmh.annotations.Param</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>${errorprone.version}</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
          </execution>
          <execution>
            <id>check-tests</id>
            <phase>process-test-sources</phase>
            <goals>
              <goal>testCompile</goal>
            </goals>
            <configuration>
              <skip>${checks.skip}</skip>
              <failOnWarning>${checks.strict}</failOnWarning>
              <proc>none</proc>
              <useModulePath>false</useModulePath>
              <outputDirectory>${project.build.directory}/checked-test-classes</outputDirectory>
              <compilerArgs combine.children="append">
                <arg>-Xplugin:ErrorProne</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>${errorprone.version}</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
          </execution>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <proc>none</proc>
              <useModulePath>false</useModulePath>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.6</version>
        <configuration>
          <useModulePath>false</useModulePath>
          <!-- Most of a test goes into compiling shaders and bytecode, on one thread. -->
          <forkCount>2</forkCount>
          <argLine>${jvm.flags}</argLine>
          <excludedGroups>${tests.excludedTags}</excludedGroups>
          <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
          <properties>
            <!-- No database: a run must not depend on the failures of the one before. -->
            <configurationParameters>
              jqwik.database =
              jqwik.reporting.onlyfailures = true
            </configurationParameters>
          </properties>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- mvn verify -Dquick: the tests, without the format check, Error Prone, NullAway, source and Javadoc jars. -->
    <profile>
      <id>quick</id>
      <activation>
        <property>
          <name>quick</name>
        </property>
      </activation>
      <properties>
        <checks.skip>true</checks.skip>
      </properties>
    </profile>
    <!-- mvn verify -Plong: also the tests tagged "long". -->
    <profile>
      <id>long</id>
      <properties>
        <tests.excludedTags />
      </properties>
    </profile>
    <!-- mvn -q -Pdemo package: the showcase, started by examples/pom.xml. -->
    <profile>
      <id>demo</id>
      <properties>
        <checks.skip>true</checks.skip>
        <maven.test.skip>true</maven.test.skip>
      </properties>
    </profile>
    <!-- mvn -q -Pframes package -Dargs="...": the frame benchmark, started by benchmarks/pom.xml. -->
    <profile>
      <id>frames</id>
      <properties>
        <checks.skip>true</checks.skip>
        <maven.test.skip>true</maven.test.skip>
      </properties>
    </profile>
    <!-- mvn -q -Pjmh package -Dargs="...": the CPU benchmarks, started by benchmarks/pom.xml. -->
    <profile>
      <id>jmh</id>
      <properties>
        <checks.skip>true</checks.skip>
        <maven.test.skip>true</maven.test.skip>
      </properties>
    </profile>

    <profile>
      <id>linux-x86-64</id>
      <activation>
        <os>
          <name>linux</name>
          <arch>amd64</arch>
        </os>
      </activation>
      <properties>
        <lwjgl.natives>natives-linux</lwjgl.natives>
      </properties>
    </profile>
    <profile>
      <id>linux-aarch64</id>
      <activation>
        <os>
          <name>linux</name>
          <arch>aarch64</arch>
        </os>
      </activation>
      <properties>
        <lwjgl.natives>natives-linux-arm64</lwjgl.natives>
      </properties>
    </profile>
    <profile>
      <id>windows-x86-64</id>
      <activation>
        <os>
          <family>windows</family>
          <arch>amd64</arch>
        </os>
      </activation>
      <properties>
        <lwjgl.natives>natives-windows</lwjgl.natives>
      </properties>
    </profile>
    <profile>
      <id>windows-aarch64</id>
      <activation>
        <os>
          <family>windows</family>
          <arch>aarch64</arch>
        </os>
      </activation>
      <properties>
        <lwjgl.natives>natives-windows-arm64</lwjgl.natives>
      </properties>
    </profile>
    <profile>
      <id>macos-x86-64</id>
      <activation>
        <os>
          <family>mac</family>
          <arch>x86_64</arch>
        </os>
      </activation>
      <properties>
        <lwjgl.natives>natives-macos</lwjgl.natives>
        <jvm.flags>--enable-native-access=ALL-UNNAMED -XstartOnFirstThread</jvm.flags>
      </properties>
    </profile>
    <profile>
      <id>macos-aarch64</id>
      <activation>
        <os>
          <family>mac</family>
          <arch>aarch64</arch>
        </os>
      </activation>
      <properties>
        <lwjgl.natives>natives-macos-arm64</lwjgl.natives>
        <jvm.flags>--enable-native-access=ALL-UNNAMED -XstartOnFirstThread</jvm.flags>
      </properties>
    </profile>
  </profiles>
</project>
