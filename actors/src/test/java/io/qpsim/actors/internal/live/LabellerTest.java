package io.qpsim.actors.internal.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.streams.internal.codec.iwarp.MpaFrame;
import io.qpsim.streams.internal.codec.iwarp.MpaMode;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LabellerTest {
    private final List<Op> ops = new ArrayList<>();
    private Bytes passed = Bytes.EMPTY;
    private final Labeller labeller = new Labeller((bytes, content) -> {
        ops.add(content.op());
        passed = passed.concat(bytes);
    });

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 19, 21, 700, 10_000})
    void framesAreFoundHoweverTheSocketCutsThem(int piece) {
        labeller.fromHost(new MpaFrame(false, true, true, false, 1, null, Bytes.EMPTY).encode());
        Bytes stream = withFpdus(new MpaFrame(true, false, true, false, 1, null, Bytes.utf8("private")).encode());

        for (int at = 0; at < stream.length(); at += piece) {
            labeller.fromPeer(stream.slice(at, Math.min(piece, stream.length() - at)));
        }

        assertThat(ops).containsExactly(Op.MPA_REPLY, Op.SEND, Op.SEND, Op.SEND);
        assertThat(passed).isEqualTo(stream);
    }

    @Test
    void aDamagedStreamPassesUnchanged() {
        Bytes sound = withFpdus(new MpaFrame(true, false, true, false, 1, null, Bytes.EMPTY).encode());
        Random random = new Random(1);
        for (int round = 0; round < 2000; round++) {
            byte[] damaged = sound.toArray();
            damaged[random.nextInt(round % 2 == 0 ? 40 : damaged.length)] = (byte) random.nextInt();
            Bytes stream = Bytes.wrap(damaged);
            int cut = random.nextInt(damaged.length);
            passed = Bytes.EMPTY;
            Labeller fresh = new Labeller((bytes, content) -> passed = passed.concat(bytes));
            fresh.fromHost(new MpaFrame(false, true, true, false, 1, null, Bytes.EMPTY).encode());

            fresh.fromPeer(stream.slice(0, cut));
            fresh.fromPeer(stream.from(cut));
            fresh.flush();

            assertThat(passed).isEqualTo(stream);
        }
    }

    @Test
    void aHeaderThatTheHostWillRefuseIsNotHeldBack() {
        labeller.fromPeer(Bytes.utf8("MPA ID Req Frame").concat(Bytes.hex("40 01 ffff")));

        assertThat(passed.length()).isEqualTo(MpaFrame.HEADER);
    }

    private static Bytes withFpdus(Bytes startup) {
        Bytes fpdus = Bytes.EMPTY;
        for (int size : new int[] {0, 601, 50}) {
            Bytes send = Bytes.hex("4143 00000000 00000000 00000001 00000000").concat(Bytes.wrap(new byte[size]));
            fpdus = fpdus.concat(new MpaMode(true, true).frame(send, fpdus.length()));
        }
        return startup.concat(fpdus);
    }
}
