//! The containers that Spark asks for.

use super::*;

fn job(line: &str) -> Result<SparkJob> {
    let pasted = Submission::in_text(line).unwrap()?;
    SparkOptions::default().job(Some(&pasted), Language::En).map(Option::unwrap)
}

#[test]
fn overhead_is_a_tenth_or_384_mb_unless_it_is_given() {
    let cluster = "spark-submit --deploy-mode cluster";
    for (line, am_mb, executors) in [
        ("spark-submit a.jar".into(), 896, (2, 1408, 1)),
        ("spark-submit --driver-memory 8g --num-executors=5 a.jar --num-executors 9".into(), 896, (5, 1408, 1)),
        (format!("{cluster} --driver-memory 8G --executor-memory 12g --executor-cores 4"), 9011, (2, 13516, 4)),
        (format!("{cluster} -c spark.yarn.driver.memoryOverhead=512 --conf spark.executor.memoryOverhead=2g"), 1536, (2, 3072, 1)),
        (format!("{cluster} --executor-memory 4g --conf spark.executor.memory=9g --conf spark.executor.memoryOverheadFactor=0.25"), 1408, (2, 5120, 1)),
        ("spark-submit --conf spark.executor.pyspark.memory=1g a.jar".into(), 896, (2, 1408, 1)),
        ("spark-submit --conf spark.executor.pyspark.memory=1g a.py".into(), 896, (2, 2432, 1)),
        ("pyspark -c spark.memory.offHeap.enabled=true -c spark.memory.offHeap.size=1g".into(), 896, (2, 2432, 1)),
        ("spark-sql -c spark.dynamicAllocation.enabled=true -c spark.dynamicAllocation.maxExecutors=30".into(), 896, (30, 1408, 1)),
        ("[me@edge ~]$ /opt/spark/bin/spark-submit \\\r\n –master yarn-cluster --verbose \\\n --name “a b” --num-executors 3 \\\n".into(), 1408, (3, 1408, 1)),
    ] {
        let SparkJob { am, tasks, working, .. } = job(&line).unwrap();
        assert_eq!((am.memory_mb, (tasks[0].count, tasks[0].memory_mb, tasks[0].vcores)), (am_mb, executors), "{line}");
        assert!(working[0].contains(&format!("overhead = {am_mb} MB")), "{working:?}");
    }
}

#[test]
fn what_spark_would_refuse_is_refused_without_quoting_the_line() {
    for (options, words) in [
        ("--executor-memory 1.5g", "--executor-memory (spark.executor.memory) is `1.5g`"),
        ("--num-executors $COUNT", "not a whole number"),
        ("--master local[4]", "does not run on YARN"),
        ("--name 'open", "not closed"),
    ] {
        let error = job(&format!("spark-submit --conf spark.key=hunter2 {options}"))
            .unwrap_err()
            .to_string();
        assert!(error.contains(words) && !error.contains("hunter2"), "{error}");
    }
}
