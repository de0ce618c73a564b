"""What stages need of Spark: the session, jobs, Hadoop's files and shipped models."""
