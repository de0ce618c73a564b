"""Training word vectors on one machine. `trainer.train_words` is the way in without Spark."""
