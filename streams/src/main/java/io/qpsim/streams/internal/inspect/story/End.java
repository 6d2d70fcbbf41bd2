package io.qpsim.streams.internal.inspect.story;

import io.qpsim.streams.internal.inspect.capture.Address;

/** One end of a connection. */
public record End(Address address, Kind kind, int number) {
    /** What the number is. */
    public enum Kind {
        PORT,
        QP,
        /** A packet names only the QP that it goes to. */
        UNKNOWN_QP
    }

    public static End port(Address address, int port) {
        return new End(address, Kind.PORT, port);
    }

    public static End qp(Address address, int qp) {
        return new End(address, Kind.QP, qp);
    }

    public static End someQp(Address address) {
        return new End(address, Kind.UNKNOWN_QP, 0);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof End that && number == that.number && kind == that.kind && address.equals(that.address);
    }

    @Override
    public int hashCode() {
        return address.hashCode() + number;
    }

    @Override
    public String toString() {
        return switch (kind) {
            case PORT -> (address.kind() == Address.Kind.IPV6 ? "[" + address + "]" : address) + ":" + number;
            case QP -> address + " QP 0x" + Integer.toHexString(number);
            case UNKNOWN_QP -> address.toString();
        };
    }
}
