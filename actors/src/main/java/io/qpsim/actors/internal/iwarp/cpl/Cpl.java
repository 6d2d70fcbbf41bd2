package io.qpsim.actors.internal.iwarp.cpl;

import io.qpsim.codes.CplStatus;
import io.qpsim.verbs.CplMessage;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.OptionalLong;

/** A CPL message. The annotations give its layout; {@code tid} is the one in {@code opcode_tid}. */
public sealed interface Cpl extends CplMessage {
    /** The work-request opcode of most messages to the adapter. */
    int FORWARD = 0x01;

    int tid();

    @Override
    default String name() {
        return CplCodec.of(this).name();
    }

    @Override
    default OptionalLong field(String name) {
        return CplCodec.of(this).field(this, name);
    }

    @Override
    default Bytes encode() {
        return CplCodec.of(this).encode(this);
    }

    @Override
    default String describe() {
        return CplCodec.of(this).describe(this);
    }

    /** The frame of a message. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface Layout {
        /** -1 if the message has no {@code opcode_tid}. */
        int opcode();

        int size();

        /** The work-request opcode of a message to the adapter. */
        int wr() default 0;

        /** Whether {@code wr_lo} repeats the TID. */
        boolean tidInWr() default false;

        /** The kind of its TID. */
        String tid() default "hwtid";
    }

    /** Where a field is. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface At {
        int value();

        int size() default 4;
    }

    sealed interface ToAdapter extends Cpl {}

    sealed interface ToHost extends Cpl {}

    @Layout(opcode = 0x01, size = 40, wr = FORWARD, tid = "stid")
    record PassOpenReq(
            int tid,
            @At(value = 12, size = 2) int localPort,
            @At(value = 14, size = 2) int peerPort,
            @At(16) int localIp,
            @At(20) int peerIp,
            @At(24) int opt0h,
            @At(28) int opt0l,
            @At(32) int peerNetmask,
            @At(36) int opt1)
            implements ToAdapter {}

    @Layout(opcode = 0x02, size = 32, wr = FORWARD)
    record PassAcceptRpl(
            int tid,
            @At(12) int opt2,
            @At(16) int rsvd,
            @At(20) int peerIp,
            @At(24) int opt0h,
            @At(28) int opt0lStatus) implements ToAdapter {
        public static final int REJECT = 1;

        public int status() {
            return opt0lStatus & 0xFF;
        }
    }

    @Layout(opcode = 0x03, size = 40, wr = FORWARD, tid = "atid")
    record ActOpenReq(
            int tid,
            @At(value = 12, size = 2) int localPort,
            @At(value = 14, size = 2) int peerPort,
            @At(16) int localIp,
            @At(20) int peerIp,
            @At(24) int opt0h,
            @At(28) int opt0l,
            @At(32) int params,
            @At(36) int opt2)
            implements ToAdapter {}

    @Layout(opcode = 0x05, size = 32, wr = FORWARD, tidInWr = true)
    record SetTcbField(
            int tid,
            @At(value = 12, size = 1) int reply,
            @At(value = 13, size = 1) int cpuIdx,
            @At(value = 14, size = 2) int word,
            @At(value = 16, size = 8) long mask,
            @At(value = 24, size = 8) long value)
            implements ToAdapter {
        public static final int QUIESCE_WORD = 25;
        public static final long QUIESCE = 2;
    }

    @Layout(opcode = 0x08, size = 16, wr = 0x09, tidInWr = true)
    record CloseConReq(int tid) implements ToAdapter {}

    @Layout(opcode = 0x09, size = 16, wr = FORWARD, tid = "stid")
    record CloseListsrvReq(
            int tid, @At(value = 13, size = 1) int cpuIdx) implements ToAdapter {}

    @Layout(opcode = 0x0A, size = 24, wr = 0x0B, tidInWr = true)
    record AbortReq(int tid, @At(value = 17, size = 1) int cmd) implements ToAdapter {
        public static final int SEND_RST = 0;
        public static final int NO_RST = 1;
    }

    @Layout(opcode = 0x0B, size = 24, wr = 0x0F, tidInWr = true)
    record AbortRpl(int tid, @At(value = 17, size = 1) int cmd) implements ToAdapter {}

    @Layout(opcode = 0x0D, size = 16, wr = FORWARD)
    record RxDataAck(int tid, @At(12) int creditDack) implements ToAdapter {
        public static final int FORCE_ACK = 1 << 28;

        public int credits() {
            return creditDack & 0x07FF_FFFF;
        }
    }

    @Layout(opcode = 0x1A, size = 16, wr = FORWARD)
    record TidRelease(int tid) implements ToAdapter {}

    @Layout(opcode = -1, size = 24, wr = 0x0D, tidInWr = true)
    record TxData(
            int tid,
            @At(8) int len,
            @At(12) int flags,
            @At(16) int sndseq,
            @At(20) int param,
            Bytes data) implements ToAdapter {
        public static final int INIT = 1 << 18;
    }

    @Layout(opcode = 0x20, size = 8, tid = "stid")
    record CloseListsrvRpl(int tid, @At(value = 7, size = 1) CplStatus status) implements ToHost {}

    @Layout(opcode = 0x26, size = 8)
    record PeerClose(int tid, @At(4) int rcvNxt) implements ToHost {}

    @Layout(opcode = 0x2D, size = 8)
    record SetTcbRpl(int tid, @At(value = 7, size = 1) CplStatus status) implements ToHost {}

    @Layout(opcode = 0x30, size = 16)
    record AbortReqRss(int tid, @At(value = 9, size = 1) CplStatus status) implements ToHost {}

    @Layout(opcode = 0x31, size = 16)
    record AbortRplRss(int tid, @At(value = 9, size = 1) CplStatus status) implements ToHost {}

    @Layout(opcode = 0x32, size = 16)
    record CloseConRpl(
            int tid,
            @At(value = 7, size = 1) CplStatus status,
            @At(8) int sndNxt,
            @At(12) int rcvNxt) implements ToHost {}

    @Layout(opcode = 0x39, size = 16)
    record RxData(
            int tid,
            @At(value = 6, size = 2) int len,
            @At(8) int seq,
            @At(value = 12, size = 2) int urg,
            @At(value = 14, size = 1) int flags,
            @At(value = 15, size = 1) CplStatus status,
            Bytes data)
            implements ToHost {}

    @Layout(opcode = 0x40, size = 24)
    record ActOpenRpl(
            int tid,
            Tuple tuple,
            @At(16) int atid,
            @At(value = 23, size = 1) CplStatus status) implements ToHost {}

    @Layout(opcode = 0x41, size = 24, tid = "stid")
    record PassOpenRpl(
            int tid, Tuple tuple, @At(value = 23, size = 1) CplStatus status) implements ToHost {}

    /** ACT_ESTABLISH and PASS_ESTABLISH. */
    sealed interface Establish extends ToHost {
        int tcpOpt();

        int sndIsn();

        int rcvIsn();
    }

    @Layout(opcode = 0x50, size = 32)
    record ActEstablish(
            int tid,
            Tuple tuple,
            @At(16) int tosTid,
            @At(value = 20, size = 2) int l2tIdx,
            @At(value = 22, size = 2) int tcpOpt,
            @At(24) int sndIsn,
            @At(28) int rcvIsn)
            implements Establish {
        public int atid() {
            return tosTid & 0xFF_FFFF;
        }
    }

    @Layout(opcode = 0x51, size = 32)
    record PassEstablish(
            int tid,
            Tuple tuple,
            @At(16) int tosTid,
            @At(value = 20, size = 2) int l2tIdx,
            @At(value = 22, size = 2) int tcpOpt,
            @At(24) int sndIsn,
            @At(28) int rcvIsn)
            implements Establish {}

    @Layout(opcode = 0x70, size = 48)
    record PassAcceptReq(
            int tid,
            Tuple tuple,
            @At(16) int tosTid,
            @At(value = 20, size = 2) int mss,
            @At(value = 22, size = 1) int wscale,
            @At(value = 24, size = 6) long dstMac,
            @At(value = 30, size = 2) int vlan,
            @At(value = 32, size = 6) long srcMac,
            @At(40) int rcvIsn)
            implements ToHost {
        public int stid() {
            return tosTid & 0xFF_FFFF;
        }
    }

    @Layout(opcode = 0xA0, size = 16)
    record TxDmaAck(
            int tid,
            @At(value = 4, size = 2) int credits,
            @At(8) int sndNxt,
            @At(12) int sndUna) implements ToHost {}

    @Layout(opcode = -1, size = 8)
    record RdmaTerminate(int tid, @At(0) int msn, @At(4) int mo, Bytes data) implements ToHost {}

    @Layout(opcode = 0xA5, size = 8)
    record RdmaEcStatus(int tid, @At(value = 7, size = 1) CplStatus status) implements ToHost {}

    /** The ends of a connection, wherever a message from the adapter has them. */
    record Tuple(
            @At(value = 4, size = 2) int localPort,
            @At(value = 6, size = 2) int peerPort,
            @At(8) int localIp,
            @At(12) int peerIp) {
        public static Tuple of(PortAddress local, PortAddress peer) {
            return new Tuple(
                    local.port(),
                    peer.port(),
                    local.address().bits(),
                    peer.address().bits());
        }

        public PortAddress peer() {
            return new PortAddress(new Ipv4Address(peerIp), peerPort);
        }

        public ConnectionId connection() {
            return new ConnectionId(new PortAddress(new Ipv4Address(localIp), localPort), peer());
        }
    }
}
