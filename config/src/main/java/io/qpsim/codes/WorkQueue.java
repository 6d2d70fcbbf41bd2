package io.qpsim.codes;

/** One of the two queues of a queue pair. */
public enum WorkQueue {
    /** The send queue. */
    SEND,
    /** The receive queue. */
    RECV
}
