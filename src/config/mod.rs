//! Operators' configuration files in, `capacity-scheduler.xml` out.
