package io.qpsim.codes;

/** The result of a call, or the status of a connection-manager event, with Linux's numbers. */
public enum Errno {
    /** No error. */
    SUCCESS(0),
    /** The operation is not permitted. */
    EPERM(1),
    /** There is no such file. */
    ENOENT(2),
    /** An input or output error. */
    EIO(5),
    /** The file is not a program that can be run. */
    ENOEXEC(8),
    /** There is nothing yet. */
    EAGAIN(11),
    /** A queue or a table is full. */
    ENOMEM(12),
    /** A bad address. */
    EFAULT(14),
    /** The object is in use. */
    EBUSY(16),
    /** The object exists already. */
    EEXIST(17),
    /** The adapter is gone, or no adapter has the address. */
    ENODEV(19),
    /** A bad argument, or a call in the wrong state. */
    EINVAL(22),
    /** The adapter does not implement it. */
    ENOSYS(38),
    /** The peer broke the protocol. */
    EPROTO(71),
    /** A value is too large. */
    EOVERFLOW(75),
    /** The transport or the object does not support it. */
    EOPNOTSUPP(95),
    /** The port is taken. */
    EADDRINUSE(98),
    /** No such address or port is to be had. */
    EADDRNOTAVAIL(99),
    /** No route leads to the address. */
    ENETUNREACH(101),
    /** The peer reset the connection. */
    ECONNRESET(104),
    /** The connection is established already. */
    EISCONN(106),
    /** There is no connection. */
    ENOTCONN(107),
    /** No answer came in time. */
    ETIMEDOUT(110),
    /** Nothing listens, or the peer rejected the request. */
    ECONNREFUSED(111),
    /** No host has the address. */
    EHOSTUNREACH(113);

    private final int number;

    Errno(int number) {
        this.number = number;
    }

    /** Positive, as in {@code errno.h}. */
    public int number() {
        return number;
    }
}
