package io.qpsim.streams.internal.codec.iwarp;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.TerminateCause;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Hdrct;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class FieldMapTest {
    private static final String SEND = "4143 00000000 00000000 00000001 00000000 616263";

    @Test
    void aWriteHasTheTaggedFields() {
        assertThat(describe(map("8140 ffffffff 8000000000000001 6162")))
                .containsExactly(
                        "opcode=0",
                        "last=false",
                        "tagged=true",
                        "ddp_version=1",
                        "rdmap_version=1",
                        "stag=0xffffffff",
                        "tagged_offset=0x8000000000000001",
                        "size=2",
                        "payload=6162");
    }

    @Test
    void aReadRequestHasItsSourceAsStagAndWhatItAsksForAsSize() {
        assertThat(describe(FieldMap.of(new DdpSegment(new ReadRequest(1, 2, 3, 4, 5).segment(6)))))
                .contains("sink_stag=1", "sink_offset=2", "size=3", "stag=4", "tagged_offset=5", "msn=6", "qn=1");
    }

    @Test
    void aTerminateHasItsCauseAndHeaderBits() {
        FieldMap terminate = FieldMap.of(new DdpSegment(TerminateMessage.segment(Bytes.hex("1205c000"))));

        assertThat(terminate.get(Field.CAUSE)).contains(new TerminateCause(1, 2, 5));
        assertThat(terminate.get(Field.HDRCT)).contains(new Hdrct(true, true, false));
    }

    @Test
    void onlyAnEnhancedFrameHasDepths() {
        Bytes key = Bytes.utf8("MPA ID Req Frame");

        assertThat(describe(FieldMap.ofStartup(key.concat(Bytes.hex("50 02 0004 8010 4008")))))
                .contains("crc=true", "ird=16", "ord=8", "peer_to_peer=true", "rtr_read=true", "rtr_write=false");
        assertThat(FieldMap.ofStartup(key.concat(Bytes.hex("40 02 0004 8010 4008")))
                        .get(Field.IRD))
                .isEmpty();
    }

    @Test
    void aRewriteChangesOnlyTheBitsOfItsFields() {
        Fields set = Fields.NONE
                .with(Field.LAST, false)
                .with(Field.RDMAP_VERSION, 2L)
                .with(Field.MSN, 0xFFFFFFFFL)
                .with(Field.PAYLOAD, Bytes.hex("7a"));

        assertThat(map(SEND).with(set)).contains(Bytes.hex("0183 00000000 00000000 ffffffff 00000000 7a6263"));
    }

    @Test
    void aRewriteNeitherAddsAFieldNorChangesTheLength() {
        assertThat(map(SEND).with(Fields.NONE.with(Field.SINK_STAG, 1L))).isEmpty();
        assertThat(map(SEND).with(Fields.NONE.with(Field.SIZE, 2L))).isEmpty();
        assertThat(map(SEND).with(Fields.NONE.with(Field.PAYLOAD, Bytes.hex("00000000"))))
                .isEmpty();
    }

    @Property(seed = "1", tries = 500)
    void inAnyBytesAFieldIsAbsentOrCanBeWrittenBackUnchanged(@ForAll @Size(max = 80) byte[] noise) {
        Bytes bytes = Bytes.wrap(noise);

        for (FieldMap map : List.of(FieldMap.of(new DdpSegment(bytes)), FieldMap.ofStartup(bytes))) {
            for (Field<?> field : Field.all()) {
                boolean writable = map.has(field)
                        || (field.equals(Field.PAYLOAD) && map.get(field).isPresent());
                assertThat(writeBack(map, field)).isEqualTo(Optional.of(bytes).filter(same -> writable));
            }
        }
    }

    private static <T> Optional<Bytes> writeBack(FieldMap map, Field<T> field) {
        return map.get(field).flatMap(value -> map.with(Fields.NONE.with(field, value)));
    }

    private static FieldMap map(String ulpdu) {
        return FieldMap.of(new DdpSegment(Bytes.hex(ulpdu)));
    }

    private static List<String> describe(FieldMap map) {
        return Field.all().stream()
                .flatMap(field -> map.get(field).map(value -> field + "=" + field.format(value)).stream())
                .toList();
    }
}
