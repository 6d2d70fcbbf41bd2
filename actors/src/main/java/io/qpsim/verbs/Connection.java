package io.qpsim.verbs;

/** Two connected QPs: the one that connected, and the one that accepted. */
public record Connection(QueuePair active, QueuePair passive) {}
