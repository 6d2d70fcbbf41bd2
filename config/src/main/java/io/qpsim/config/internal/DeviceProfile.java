package io.qpsim.config.internal;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigObject;
import io.qpsim.codes.Errno;
import io.qpsim.codes.Transport;
import io.qpsim.codes.WcStatus;
import io.qpsim.config.Profile;
import io.qpsim.config.SettingException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A profile in full. {@code standard.conf} documents each setting. */
public record DeviceProfile(
        String name,
        Set<Transport> transports,
        Mpa mpa,
        Tids tids,
        Tcp tcp,
        Limits limits,
        Rdmap rdmap,
        Cm cm,
        TerminateRules terminate,
        Verbs verbs,
        Ib ib,
        Dcqcn dcqcn,
        Costs costs,
        ConfigObject source)
        implements Profile {

    public record Mpa(
            boolean crc,
            boolean markers,
            int revision,
            int maxRevision,
            Duration timeout,
            int maxPrivateData,
            boolean peerToPeer,
            List<Rtr> rtr,
            boolean programsMaySpeakFirst,
            boolean sendsMarkers,
            boolean takesPlainReply,
            boolean resetOnError,
            boolean assumesDepths) {}

    /** The ready-to-receive messages of RFC 6581 9.2. */
    public enum Rtr {
        SEND,
        WRITE,
        READ
    }

    public record Tids(int hwtids, int atids, int stids, int l2tEntries) {}

    public record Tcp(
            int receiveWindow, int sendWindow, Duration minRto, int retries, int synRetries, int negativeAdviceAfter) {}

    public record Limits(int ird, int ord, int sge, int inline, int queueDepth, int cqDepth) {}

    public record Rdmap(
            boolean extensions,
            boolean msnGaps,
            boolean moGaps,
            boolean invalidateLocalRegions,
            boolean invalidateShared,
            boolean sendBeforeRts,
            boolean closeFlushes) {}

    public record Verbs(
            String name, int vendorId, int vendorPartId, boolean keepsCompletions, Map<WcStatus, Integer> vendorErr) {}

    public record Ib(
            boolean xrc,
            boolean sendBeforeRts,
            boolean checksAtomics,
            boolean endlessRetry,
            boolean longDatagramFails,
            int roceAckTimeout,
            int nativeAckTimeout,
            Map<IbCondition, NakRule> naks) {}

    public record Dcqcn(
            DcqcnRules rules,
            Duration cnpGap,
            double g,
            Duration alphaPeriod,
            double firstAlpha,
            Duration cutPeriod,
            Duration rateTimer,
            long byteCounter,
            int recoverySteps,
            long additiveIncrease,
            long hyperIncrease,
            long minRate) {}

    public enum DcqcnRules {
        PAPER,
        NVIDIA
    }

    /** A message rate of 0 has no limit. */
    public record Costs(Duration post, Duration completion, long messagesPerSecond) {}

    public record Cm(Chip chip, Errno refusedConnect, boolean loopback, Set<Bug> bugs) {
        public boolean has(Bug bug) {
            return bugs.contains(bug);
        }
    }

    public enum Chip {
        T3A,
        T3B
    }

    /** Faults that the final cxgb3 driver still has, and cxgb4 has mended. */
    public enum Bug {
        /** Accepting or rejecting after the peer has closed hits an assertion. */
        L1,
        /** Any part of an MPA frame stops the start-up timer. */
        L2,
        /** A request beyond the backlog is dropped, and its endpoint waits for ever. */
        L3,
        /** So is a request that completes after its listener was destroyed. */
        L4,
        /** No timer runs while a request waits for the application. */
        L5,
        /** A connect whose ARP fails is never answered. */
        L6,
        /** A child that is aborted in CONNECTING keeps its reference to the listener. */
        L7,
        /** The length of private data is kept in 8 bits, so 256 reads as 0. */
        SHORT_LENGTH
    }

    @Override
    public boolean supports(Transport transport) {
        return transports.contains(transport);
    }

    @Override
    public Set<String> adapterEvents() {
        return terminate.adapterEvents();
    }

    @Override
    public DeviceProfile with(Map<String, String> overrides) {
        try {
            Config changes = ConfigFactory.parseMap(overrides, Section.OVERRIDE);
            return ProfileReader.read(name, new Section("", changes.root().withFallback(source)));
        } catch (ConfigException e) {
            throw new SettingException("not a key of a profile: " + String.join(", ", overrides.keySet()));
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
