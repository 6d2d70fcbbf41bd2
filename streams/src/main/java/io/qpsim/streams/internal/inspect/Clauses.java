package io.qpsim.streams.internal.inspect;

import static java.util.Objects.requireNonNull;

import io.qpsim.codes.Rule;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where each rule stands in its standard. */
public final class Clauses {
    private static final Map<String, String> RFC_SECTIONS = """
            5044 3: MPA-12
            5044 3, 4.5: MPA-21
            5044 4.1: MPA-8 MPA-13
            5044 4.2: MPA-19
            5044 4.3: MPA-15 MPA-16 MPA-17 MPA-20
            5044 4.4: MPA-9 MPA-14 MPA-18
            5044 6: MPA-22
            5044 7.1.1: MPA-2 MPA-3 MPA-4 MPA-5 MPA-6 MPA-7
            5044 7.1.2: MPA-1 MPA-10 MPA-11
            5044 8: MPA-23 MPA-24 MPA-25
            6581 6: MPA2-1 MPA2-2
            6581 9.1: MPA2-5 MPA2-6 MPA2-7 MPA2-8 MPA2-9
            6581 9.2: MPA2-10 MPA2-11 MPA2-12 MPA2-13
            6581 10: MPA2-3 MPA2-4
            5041 4.1: DDP-1 DDP-2
            5041 4.2: DDP-3
            5041 4.3: DDP-4
            5041 5.2: DDP-5 DDP-6 DDP-7 DDP-8
            5041 5.3: DDP-9
            5041 5.4: DDP-10 DDP-11
            5041 6.2.1: DDP-18
            5041 6.2.2: DDP-19
            5041 7.1: DDP-12 DDP-13 DDP-14 DDP-15 DDP-16 DDP-17
            5040 4.1: RDMAP-1 RDMAP-2
            5040 4.4, 5.2: RDMAP-5
            5040 5.1, 5.2.1: RDMAP-4
            5040 5.2.1: RDMAP-7
            5040 5.2.2, 5.5: RDMAP-8
            5040 5.3: RDMAP-10 RDMAP-11
            5040 5.5: RDMAP-15 RDMAP-16
            5040 6.1: RDMAP-9
            5040 7.2: RDMAP-3 RDMAP-6
            5040 8.1.1: RDMAP-12 RDMAP-13 RDMAP-14 RDMAP-17
            7306 5: EXT-1
            7306 5.1: EXT-3
            7306 5.2: EXT-2 EXT-5
            7306 5.2.1: EXT-4
            7306 5.3: EXT-6
            7306 6.3: EXT-7 EXT-8
            """.lines()
            .map(line -> line.split(": ", -1))
            .flatMap(parts -> Stream.of(parts[1].split(" ", -1)).map(rule -> Map.entry(rule, "RFC " + parts[0])))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private Clauses() {}

    /** InfiniBand's specification is not public, so its rules name only its subject. */
    public static String of(Rule rule) {
        return switch (rule.id().replaceFirst("-?\\d+$", "")) {
            case "PKT" -> "IBA vol. 1, packet formats";
            case "REQ", "RSP" -> "IBA vol. 1, reliable service";
            case "UNR" -> "IBA vol. 1, unreliable service";
            case "QP" -> "IBA vol. 1, QP states";
            case "SRQ" -> "IBA vol. 1, shared receive queues";
            case "XRC" -> "IBA vol. 1, XRC";
            case "CM" -> "IBA vol. 1, communication management";
            case "VB" -> "verbs and rdma_cm";
            case "F", "G", "L" -> "Linux's cxgb3 and cxgb4 drivers";
            default -> requireNonNull(RFC_SECTIONS.get(rule.id()), rule.id());
        };
    }
}
