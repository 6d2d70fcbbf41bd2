package io.qpsim.benchmarks;

import io.qpsim.streams.internal.codec.ib.IbFrame;
import io.qpsim.streams.internal.codec.ib.IbOpcode;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.codec.ib.Route;
import io.qpsim.streams.internal.codec.ib.Service;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.Deframer;
import io.qpsim.streams.internal.codec.iwarp.MpaMode;
import io.qpsim.streams.internal.codec.iwarp.Opcode;
import io.qpsim.streams.internal.codec.tcp.TcpSegment;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** One packet of 1440 bytes, encoded and decoded again, beside the plain loop. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 5, time = 1)
public class Codecs {
    private static final MpaMode MODE = new MpaMode(true, false);
    private static final PortAddress FROM = new PortAddress(new Ipv4Address(1), 1);
    private static final PortAddress TO = new PortAddress(new Ipv4Address(2), 2);
    private static final IbOpcode WRITE = IbOpcode.of(Service.RC, IbOpcode.Kind.WRITE);
    private static final Route ROCE = new Route.RoceV2(Bytes.wrap(new byte[12]), 0, 0, 0, 64, FROM, TO.address());
    private static final Route NATIVE = new Route.Native(0, 0, 0, 2, 1, null);

    private final Limit limit = new Limit();
    private final Deframer deframer = new Deframer(MODE);

    public Codecs() {}

    @Benchmark
    public long plainLoop() {
        return limit.movePacket();
    }

    @Benchmark
    public void iwarp(Blackhole sink) {
        Bytes fpdu = MODE.frame(DdpSegment.finish(DdpSegment.tagged(Opcode.WRITE, true, 1, 0, Limit.PAYLOAD)), 0);
        Bytes frame = new TcpSegment(FROM, TO, 1, 1, TcpSegment.ACK, 1, null, fpdu).encode();
        deframer.feed(TcpSegment.decode(frame, true).orElseThrow().payload(), sink::consume, sink::consume);
    }

    @Benchmark
    public IbFrame.Sound roce() {
        return (IbFrame.Sound) IbFrame.decodeEthernet(
                new IbFrame(ROCE, IbPacket.builder(WRITE, Limit.PAYLOAD).build()).encode());
    }

    @Benchmark
    public IbFrame.Sound infiniband() {
        return (IbFrame.Sound) IbFrame.decodeNative(
                new IbFrame(NATIVE, IbPacket.builder(WRITE, Limit.PAYLOAD).build()).encode());
    }
}
