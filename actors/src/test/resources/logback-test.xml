<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%X{vtime} %X{host} %X{qp} %msg%n</pattern>
    </encoder>
  </appender>
  <!-- To watch a failing seed, run its test with -Dqpsim.log=debug. -->
  <logger name="io.qpsim.events" level="${qpsim.log:-warn}"/>
  <root level="warn">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
