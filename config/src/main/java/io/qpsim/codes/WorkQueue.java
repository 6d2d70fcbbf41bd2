package io.qpsim.codes;

/** One of the two queues of a queue pair. */
public enum WorkQueue {
    SEND,
    RECV
}
