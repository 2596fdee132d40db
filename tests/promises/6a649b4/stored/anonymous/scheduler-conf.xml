<?xml version="1.0" encoding="UTF-8"?>
<!-- Saved by yarnscope: the scheduler's settings alone. -->
<configuration>
  <property>
    <name>yarn.scheduler.capacity.resource-calculator</name>
    <value>org.apache.hadoop.yarn.util.resource.DominantResourceCalculator</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.default.capacity</name>
    <value>[memory=65536,vcores=32,yarn.io/gpu=0]</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.gpu.capacity</name>
    <value>[memory=196608,vcores=96,yarn.io/gpu=8]</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.gpu.maximum-am-resource-percent</name>
    <value>0.5</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.queues</name>
    <value>default,gpu</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.schedule-asynchronously.enable</name>
    <value>false</value>
  </property>
</configuration>
