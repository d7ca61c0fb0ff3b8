"""Bach and Huang's BiLSTM, as a baseline."""
