package io.qpsim.scenarios.internal.file;

import static io.qpsim.scenarios.internal.file.CommonKeys.TO;

import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.RawConnection;
import io.qpsim.verbs.RawQp;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PacketScript;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** {@code play}: a raw host sends the packets of an hfi1 script. */
final class PlayStep {
    private static final Key<String> SCRIPT = Values.TEXT
            .key("script", "The script's path, from this file's folder.")
            .required();
    private static final Key<String> SET = Key.of("set", "Fields to change in every packet.", RawFields.FORM);
    private static final Key<Long> PACKETS =
            Values.COUNT.key("packets", "Which packets to send, from 1 (all).").list();

    private PlayStep() {}

    static StepKind kind() {
        return StepKind.raw(
                        "play",
                        "send the packets of an hfi1 script.",
                        Form.of(SCRIPT, TO.describedAs("A host, or a QP such as server.qp."), SET, PACKETS),
                        PlayStep::read)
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
        Function<Player, Fields> fields = RawFields.read(set, true);
        keys.needs.addAll(set.needs);
        boolean toHost =
                keys.optional(TO, keys.scope.symbols().hosts::containsKey).orElse(false);
        Optional<Function<Player, QpAddress>> qp =
                toHost ? Optional.empty() : keys.optional(TO, text -> References.qpAddress(keys, text));
        Function<Player, RawQp> standInOf = standIn(keys, qp);
        return Step.instant(player -> {
            RawQp standIn = standInOf.apply(player);
            // At a host, the script's own DestQP stands, unless we have paired with a QP there.
            int qpn = qp.map(target -> target.apply(player))
                    .orElse(standIn.peer().address())
                    .qpn();
            Fields aimed =
                    (qpn == 0 ? Fields.NONE : Fields.NONE.with(Field.DEST_QP, (long) qpn)).and(fields.apply(player));
            // A packet that ends as bad is dropped like one with a bad CRC.
            chosen.forEach(entry -> standIn.play(entry.bytes(), aimed, entry.badIcrc() || entry.endsBad()));
        });
    }

    /** The stand-in that has paired with the target, or else a new one. With no {@code to}, the latest. */
    private static Function<Player, RawQp> standIn(Keys keys, Optional<Function<Player, QpAddress>> qp) {
        if (!keys.has(TO)) {
            return RawSteps.connection(keys).andThen(RawQp.class::cast);
        }
        Ref<Application.Qp> named = keys.get(TO, text -> References.peerQp(keys, text));
        Ipv4Address host = keys.get(TO, text -> References.address(keys, text));
        BiConsumer<Player, RawConnection> remember = RawSteps.remembering(keys, "");
        return player -> player.board()
                .find(RawSteps.facing(player, named))
                .map(RawQp.class::cast)
                .orElseGet(() -> {
                    RawQp fresh = player.raw()
                            .pair(
                                    new RawQp.Peer(
                                            qp.map(target -> target.apply(player))
                                                    .orElse(new QpAddress(host, 0)),
                                            QpType.UD,
                                            0,
                                            4096,
                                            0),
                                    0);
                    remember.accept(player, fresh);
                    return fresh;
                });
    }
}
