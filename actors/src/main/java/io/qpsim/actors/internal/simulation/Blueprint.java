package io.qpsim.actors.internal.simulation;

import static java.util.Objects.requireNonNullElse;

import io.qpsim.actors.internal.runtime.Home;
import io.qpsim.actors.internal.runtime.Run;
import io.qpsim.codes.Transport;
import io.qpsim.config.LinkSettings;
import io.qpsim.config.Profile;
import io.qpsim.config.SettingException;
import io.qpsim.config.Settings;
import io.qpsim.verbs.Simulation;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The builder of simulations. */
public final class Blueprint implements Simulation.Builder {
    private Settings settings = Settings.defaults();
    private Transport transport = Transport.IWARP;
    private long seed = 1;
    private @Nullable Profile profile;
    private @Nullable LinkSettings link;
    private @Nullable Duration timeLimit;
    private boolean concurrent;
    private boolean live;
    private Simulation.Strategy strategy = Simulation.Strategy.UNIFORM;
    private Duration jitter = Duration.ZERO;
    private Duration dmaDelay = Duration.ZERO;

    @Override
    public Blueprint settings(Settings value) {
        settings = value;
        return this;
    }

    @Override
    public Blueprint transport(Transport value) {
        transport = value;
        return this;
    }

    @Override
    public Blueprint profile(Profile value) {
        profile = value;
        return this;
    }

    @Override
    public Blueprint seed(long value) {
        seed = value;
        return this;
    }

    @Override
    public Blueprint link(LinkSettings value) {
        link = value;
        return this;
    }

    @Override
    public Blueprint timeLimit(Duration value) {
        timeLimit = value;
        return this;
    }

    @Override
    public Blueprint concurrent(boolean value) {
        concurrent = value;
        return this;
    }

    @Override
    public Blueprint live(boolean value) {
        live = value;
        return this;
    }

    @Override
    public Blueprint strategy(Simulation.Strategy value) {
        strategy = value;
        return this;
    }

    @Override
    public Blueprint jitter(Duration value) {
        jitter = value;
        return this;
    }

    @Override
    public Blueprint dmaDelay(Duration value) {
        dmaDelay = value;
        return this;
    }

    @Override
    public Blueprint copy() {
        Blueprint copy = new Blueprint();
        copy.profile = profile;
        copy.link = link;
        copy.timeLimit = timeLimit;
        return copy.settings(settings)
                .transport(transport)
                .seed(seed)
                .concurrent(concurrent)
                .live(live)
                .strategy(strategy)
                .jitter(jitter)
                .dmaDelay(dmaDelay);
    }

    @Override
    public Simulation build() {
        return buildIn(Home.own());
    }

    Fabric buildIn(Home home) {
        if (live && transport == Transport.IB) {
            throw new SettingException("the transport ib cannot run live, because no socket carries it; use roce");
        }
        Run.Options options = new Run.Options(
                seed,
                requireNonNullElse(link, settings.link()),
                requireNonNullElse(timeLimit, live ? settings.liveTimeLimit() : settings.timeLimit()),
                live ? Run.Mode.LIVE : concurrent ? Run.Mode.CONCURRENT : Run.Mode.DETERMINISTIC,
                strategy,
                jitter,
                dmaDelay);
        return new Fabric(new Run(options, home), transport, requireNonNullElse(profile, settings.defaultProfile()));
    }
}
