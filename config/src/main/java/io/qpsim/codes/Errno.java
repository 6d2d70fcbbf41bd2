package io.qpsim.codes;

/** The result of a call, or the status of a connection-manager event, with Linux's numbers. */
public enum Errno {
    SUCCESS(0),
    EPERM(1),
    EIO(5),
    ENOMEM(12),
    EFAULT(14),
    EBUSY(16),
    EEXIST(17),
    EINVAL(22),
    ENOSYS(38),
    EPROTO(71),
    EOVERFLOW(75),
    EOPNOTSUPP(95),
    EADDRINUSE(98),
    EADDRNOTAVAIL(99),
    ECONNRESET(104),
    ENOTCONN(107),
    ETIMEDOUT(110),
    ECONNREFUSED(111),
    EHOSTUNREACH(113);

    private final int number;

    Errno(int number) {
        this.number = number;
    }

    public int number() {
        return number;
    }
}
