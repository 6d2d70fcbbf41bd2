package io.qpsim.scenarios.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ExcerptTest {
    private record Item(long id, long cause, Row.Tone tone, boolean isPacket) implements Excerpt.Item {
        @Override
        public Row toRow() {
            return new Row(id, cause, "", Row.Layer.PACKETS, tone, "host", null, "", "", "", null);
        }
    }

    @Test
    void aShortRunIsKeptWhole() {
        assertThat(kept(4000, ExcerptTest::packet)).hasSize(4000);
    }

    @Test
    void aQuietRunKeepsItsStartAndItsEnd() {
        assertThat(kept(1_000_000, ExcerptTest::packet))
                .isEqualTo(
                        LongStream.concat(LongStream.rangeClosed(1, 2000), LongStream.rangeClosed(998_001, 1_000_000))
                                .boxed()
                                .toList());
    }

    @Test
    void anErrorKeepsItsSurroundingsAndACallThatAFloodOfPacketsHasFollowed() {
        List<Long> kept = kept(1_000_000, id -> switch ((int) id) {
            case 100_000 -> new Item(id, 0, Row.Tone.PLAIN, false);
            case 499_000 -> new Item(id, 100_000, Row.Tone.PLAIN, true);
            case 500_000 -> new Item(id, 499_000, Row.Tone.ERROR, false);
            default -> packet(id);
        });

        assertThat(kept)
                .contains(100_000L, 499_000L, 499_600L, 500_000L, 500_400L)
                .doesNotContain(499_599L, 500_401L);
    }

    @Test
    void warningsDoNotUseUpTheRoomOfALaterError() {
        List<Long> kept = kept(100_000, id -> new Item(id, 0, id == 50_000 ? Row.Tone.ERROR : Row.Tone.WARNING, true));

        assertThat(kept).contains(49_600L, 50_000L, 50_400L).hasSize(4801);
    }

    @Test
    void errorsWithoutEndKeepLittleButTheLastOfThem() {
        List<Long> kept = kept(
                1_000_000,
                id -> new Item(id, id - 1, id % 100 == 0 && id <= 900_000 ? Row.Tone.ERROR : Row.Tone.PLAIN, true));

        assertThat(kept).hasSizeLessThan(12_000).contains(899_999L, 900_000L);
    }

    private static Item packet(long id) {
        return new Item(id, 0, Row.Tone.PLAIN, true);
    }

    private static List<Long> kept(long total, LongFunction<Item> items) {
        Excerpt excerpt = new Excerpt();
        LongStream.rangeClosed(1, total).mapToObj(items).forEach(excerpt::add);
        Ladder ladder = excerpt.finish(List.of());
        assertThat(ladder.total()).isEqualTo(total);
        return ladder.rows().stream().map(Row::id).toList();
    }
}
