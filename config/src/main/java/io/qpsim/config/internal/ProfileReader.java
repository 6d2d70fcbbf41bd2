package io.qpsim.config.internal;

import com.typesafe.config.ConfigObject;
import io.qpsim.codes.Errno;
import io.qpsim.codes.Transport;
import io.qpsim.codes.WcStatus;
import io.qpsim.config.Profile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Turns the {@code profiles} section into records. */
public final class ProfileReader {
    private static final String BASE = "standard";
    private static final String EXTENDS = "extends";
    private static final List<String> KEYS = List.of(
            "transports", "mpa", "tids", "tcp", "limits", "rdmap", "cm", "terminate", "verbs", "ib", "dcqcn", "costs");
    private static final int MAX_TIDS = 1 << 23;

    private ProfileReader() {}

    /** Parents come first, so that a mistake is blamed on the profile that has it and not on one that inherits it. */
    public static List<String> names(Section profiles) {
        if (profiles.section(BASE).has(EXTENDS)) {
            throw profiles.section(BASE).error(EXTENDS, "every profile extends this one, so that makes a circle");
        }
        return profiles.keys().stream()
                .map(name -> lineage(profiles, name))
                .sorted(Comparator.comparingInt(List::size))
                .map(lineage -> lineage.get(0))
                .toList();
    }

    public static Profile readFrom(Section profiles, String name) {
        List<String> lineage = lineage(profiles, name);
        Section own = profiles.section(name)
                .only(Stream.concat(Stream.of(EXTENDS), KEYS.stream()).toArray(String[]::new));
        ConfigObject merged = own.object();
        for (String ancestor : lineage.subList(1, lineage.size())) {
            merged = merged.withFallback(profiles.section(ancestor).object());
        }
        return read(name, new Section(own.path(), merged.withoutKey(EXTENDS)));
    }

    /** A profile's name, then its parent's, and so on up to the base. */
    private static List<String> lineage(Section profiles, String name) {
        Vocabulary<String> names = Vocabulary.of("profile", profiles.keys(), Function.identity());
        List<String> lineage = new ArrayList<>(List.of(name));
        for (String child = name; !child.equals(BASE); ) {
            Section section = profiles.section(child);
            child = section.optional(EXTENDS, names::parse).orElse(BASE);
            if (lineage.contains(child)) {
                throw section.error(EXTENDS, "these profiles extend each other in a circle; extend " + BASE);
            }
            lineage.add(child);
        }
        return lineage;
    }

    static DeviceProfile read(String name, Section profile) {
        profile.only(KEYS.toArray(String[]::new));
        return new DeviceProfile(
                name,
                Set.copyOf(profile.list("transports", Vocabulary.of("transport", Transport.values())::parse)),
                mpa(profile.section("mpa")),
                tids(profile.section("tids")),
                tcp(profile.section("tcp")),
                limits(profile.section("limits")),
                rdmap(profile.section("rdmap")),
                cm(profile.section("cm")),
                TerminateRules.read(profile.section("terminate")),
                verbs(profile.section("verbs")),
                ib(profile.section("ib")),
                dcqcn(profile.section("dcqcn")),
                costs(profile.section("costs")),
                profile.object());
    }

    private static DeviceProfile.Mpa mpa(Section mpa) {
        mpa.only(
                "crc",
                "markers",
                "revision",
                "max_revision",
                "timeout",
                "max_private_data",
                "peer_to_peer",
                "rtr",
                "programs_may_speak_first",
                "sends_markers",
                "takes_plain_reply",
                "reset_on_error",
                "assumes_depths");
        int maxRevision = mpa.integer("max_revision", 1, 2);
        List<DeviceProfile.Rtr> rtr = mpa.list("rtr", Vocabulary.of("RTR type", DeviceProfile.Rtr.values())::parse);
        if (rtr.isEmpty()) {
            throw mpa.error("rtr", "name at least one of send, write and read");
        }
        return new DeviceProfile.Mpa(
                mpa.bool("crc"),
                mpa.bool("markers"),
                mpa.integer("revision", 1, maxRevision),
                maxRevision,
                mpa.get("timeout", Units::duration),
                mpa.size("max_private_data", 4, 512),
                mpa.bool("peer_to_peer"),
                rtr,
                mpa.bool("programs_may_speak_first"),
                mpa.bool("sends_markers"),
                mpa.bool("takes_plain_reply"),
                mpa.bool("reset_on_error"),
                mpa.bool("assumes_depths"));
    }

    private static DeviceProfile.Tids tids(Section tids) {
        tids.only("hwtids", "atids", "stids", "l2t_entries");
        int hwtids = tids.integer("hwtids", 0, MAX_TIDS);
        int atids = tids.get("atids", "auto"::equalsIgnoreCase)
                ? Math.min(hwtids / 2, 65536)
                : tids.integer("atids", 0, MAX_TIDS / 2);
        return new DeviceProfile.Tids(
                hwtids, atids, tids.integer("stids", 0, 65536), tids.integer("l2t_entries", 1, MAX_TIDS));
    }

    private static DeviceProfile.Tcp tcp(Section tcp) {
        tcp.only("receive_window", "send_window", "min_rto", "retries", "syn_retries", "negative_advice_after");
        Duration minRto = period(tcp, "min_rto");
        return new DeviceProfile.Tcp(
                tcp.size("receive_window", 16 << 10, 16383 << 10),
                tcp.size("send_window", 4 << 10, 1 << 30),
                minRto,
                tcp.integer("retries", 0, 255),
                tcp.integer("syn_retries", 0, 255),
                tcp.integer("negative_advice_after", 0, 255));
    }

    private static DeviceProfile.Limits limits(Section limits) {
        limits.only("ird", "ord", "sge", "inline", "queue_depth", "cq_depth");
        return new DeviceProfile.Limits(
                limits.integer("ird", 0, 0x3FFE),
                limits.integer("ord", 0, 0x3FFE),
                limits.integer("sge", 1, 1024),
                limits.size("inline", 0, 1 << 20),
                limits.integer("queue_depth", 1, 1 << 24),
                limits.integer("cq_depth", 1, 1 << 24));
    }

    private static DeviceProfile.Rdmap rdmap(Section rdmap) {
        rdmap.only(
                "extensions",
                "msn_gaps",
                "mo_gaps",
                "invalidate_local_regions",
                "invalidate_shared",
                "send_before_rts",
                "close_flushes");
        return new DeviceProfile.Rdmap(
                rdmap.bool("extensions"),
                rdmap.bool("msn_gaps"),
                rdmap.bool("mo_gaps"),
                rdmap.bool("invalidate_local_regions"),
                rdmap.bool("invalidate_shared"),
                rdmap.bool("send_before_rts"),
                rdmap.bool("close_flushes"));
    }

    private static DeviceProfile.Verbs verbs(Section verbs) {
        verbs.only("name", "vendor_id", "vendor_part_id", "keeps_completions", "vendor_err");
        String name = verbs.get("name", String::strip);
        if (!name.matches("[\\w.-]{1,63}")) {
            throw verbs.error("name", "give up to 63 letters, digits, dots, dashes and underscores");
        }
        Section codes = verbs.section("vendor_err")
                .only(Stream.of(WcStatus.values())
                        .map(status -> status.name().toLowerCase(Locale.ROOT))
                        .toArray(String[]::new));
        Map<WcStatus, Integer> vendorErr = new EnumMap<>(WcStatus.class);
        codes.keys()
                .forEach(key ->
                        vendorErr.put(TerminateRules.STATUSES.parse(key), codes.integer(key, 0, Integer.MAX_VALUE)));
        return new DeviceProfile.Verbs(
                name,
                verbs.integer("vendor_id", 0, 0xFF_FFFF),
                verbs.integer("vendor_part_id", 0, Integer.MAX_VALUE),
                verbs.bool("keeps_completions"),
                vendorErr);
    }

    private static DeviceProfile.Ib ib(Section ib) {
        ib.only(
                "xrc",
                "send_before_rts",
                "checks_atomics",
                "endless_retry",
                "long_datagram_fails",
                "ack_timeout",
                "responder",
                "requester");
        Section timeouts = ib.section("ack_timeout").only("roce", "ib");
        return new DeviceProfile.Ib(
                ib.bool("xrc"),
                ib.bool("send_before_rts"),
                ib.bool("checks_atomics"),
                ib.bool("endless_retry"),
                ib.bool("long_datagram_fails"),
                timeouts.integer("roce", 0, 31),
                timeouts.integer("ib", 0, 31),
                NakRule.readAll(ib));
    }

    private static DeviceProfile.Dcqcn dcqcn(Section dcqcn) {
        dcqcn.only(
                "rules",
                "cnp_gap",
                "g",
                "alpha_period",
                "first_alpha",
                "cut_period",
                "rate_timer",
                "byte_counter",
                "recovery_steps",
                "additive_increase",
                "hyper_increase",
                "min_rate");
        return new DeviceProfile.Dcqcn(
                dcqcn.get("rules", Vocabulary.of("rules", DeviceProfile.DcqcnRules.values())::parse),
                dcqcn.get("cnp_gap", Units::duration),
                dcqcn.get("g", Units::chance),
                period(dcqcn, "alpha_period"),
                dcqcn.get("first_alpha", Units::chance),
                period(dcqcn, "cut_period"),
                period(dcqcn, "rate_timer"),
                dcqcn.size("byte_counter", 1, Integer.MAX_VALUE),
                dcqcn.integer("recovery_steps", 0, 1000),
                dcqcn.get("additive_increase", Units::bitsPerSecond),
                dcqcn.get("hyper_increase", Units::bitsPerSecond),
                dcqcn.get("min_rate", Units::bitsPerSecond));
    }

    private static Duration period(Section section, String key) {
        Duration time = section.get(key, Units::duration);
        if (time.isZero()) {
            throw section.error(key, "give a time above 0");
        }
        return time;
    }

    private static DeviceProfile.Costs costs(Section costs) {
        costs.only("post", "completion", "message_rate");
        return new DeviceProfile.Costs(
                costs.get("post", Units::duration),
                costs.get("completion", Units::duration),
                costs.integer("message_rate", 0, 1_000_000_000));
    }

    private static DeviceProfile.Cm cm(Section cm) {
        cm.only("chip", "refused_connect", "loopback", "bugs");
        return new DeviceProfile.Cm(
                cm.get("chip", Vocabulary.of("chip", DeviceProfile.Chip.values())::parse),
                cm.get(
                        "refused_connect",
                        Vocabulary.of("errno", new Errno[] {Errno.ECONNREFUSED, Errno.ECONNRESET})::parse),
                cm.bool("loopback"),
                Set.copyOf(cm.list("bugs", Vocabulary.of("bug", DeviceProfile.Bug.values())::parse)));
    }
}
