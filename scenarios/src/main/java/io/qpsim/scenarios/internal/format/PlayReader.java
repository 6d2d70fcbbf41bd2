package io.qpsim.scenarios.internal.format;

import static io.qpsim.scenarios.internal.format.CommonKeys.TO;

import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.steps.Operand;
import io.qpsim.scenarios.internal.steps.RawStep;
import io.qpsim.verbs.QpAddress;
import io.qpsim.wire.Fields;
import io.qpsim.wire.PacketScript;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** {@code play}: a raw host sends the packets of an hfi1 script. */
final class PlayReader {
    private static final Key<String> SCRIPT =
            Values.TEXT.required("script", "The script's path, from this file's folder.");
    private static final Key<String> SET = Key.of("set", "Fields to change in every packet.", RawFields.FORM);
    private static final Key<Long> PACKETS =
            Values.COUNT.key("packets", "Which packets to send, from 1 (all).").list();

    private PlayReader() {}

    static StepKind kind() {
        return StepKind.raw("play", "send the packets of an hfi1 script.")
                .reads(
                        Form.of(SCRIPT, TO.describedAs("A host, or a QP such as server.qp."), SET, PACKETS),
                        PlayReader::read)
                .onInfiniband();
    }

    private static Step read(Keys keys) {
        Path file = keys.node(SCRIPT).place().file();
        PacketScript script = keys.get(SCRIPT, path -> PacketScript.read(file.resolveSibling(path)));
        List<PacketScript.Entry> all = script.packets();
        if (all.isEmpty()) {
            throw keys.error(SCRIPT, "the script holds no packet, so nothing would be sent; add one");
        }
        if (script.ignoredLines() > 0) {
            throw keys.error(
                    SCRIPT,
                    "the script has text after a '.' or a bare LRH, which would not be sent; move it to a line of its own, remove any '.' that ends no packet, and start comments with '#'");
        }
        List<PacketScript.Entry> chosen = keys.has(PACKETS)
                ? keys.each(PACKETS.readBy(number -> all.get((int) Units.number(number, 1, all.size()) - 1)))
                : all;
        if (chosen.isEmpty()) {
            throw keys.error(PACKETS, "no packet is chosen; name some, or leave 'packets' out to send all");
        }
        if (chosen.stream().anyMatch(PacketScript.Entry::isOmniPath)) {
            throw keys.error(SCRIPT, "Omni-Path packets cannot be played; pick others with 'packets'");
        }
        Keys set = keys.under(SET);
        Operand<Fields> fields = RawFields.read(set, true);
        keys.needs.addAll(set.needs);
        boolean toHost = keys.optional(TO, keys.symbols.hosts::containsKey).orElse(false);
        Optional<Operand<QpAddress>> qp = toHost ? Optional.empty() : keys.resolveIfGiven(TO, References::qpAddress);
        Optional<RawStep.Target> target = keys.resolveIfGiven(TO, References::peerQp)
                .map(named -> new RawStep.Target(qp, named, keys.resolve(TO, References::address)));
        if (target.isPresent()) {
            keys.declare(Kind.CONNECTION, RawStep.LATEST);
        }
        return new RawStep.Play(chosen, fields, target);
    }
}
