package io.qpsim.actors.internal.assembly;

import static java.util.Objects.requireNonNullElse;

import io.qpsim.actors.internal.runtime.Home;
import io.qpsim.actors.internal.runtime.Run;
import io.qpsim.codes.Transport;
import io.qpsim.config.LinkSettings;
import io.qpsim.config.NetworkSettings;
import io.qpsim.config.Profile;
import io.qpsim.config.SettingException;
import io.qpsim.config.Settings;
import io.qpsim.verbs.Simulation;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The builder of simulations. */
public final class SimulationBuilder implements Simulation.Builder {
    private Settings settings = Settings.defaults();
    private Transport transport = Transport.IWARP;
    private long seed = 1;
    private @Nullable Profile profile;
    private @Nullable LinkSettings link;
    private @Nullable NetworkSettings network;
    private @Nullable Duration timeLimit;
    private boolean concurrent;
    private boolean live;
    private Simulation.Strategy strategy = Simulation.Strategy.UNIFORM;
    private Duration jitter = Duration.ZERO;
    private Duration dmaDelay = Duration.ZERO;

    @Override
    public SimulationBuilder settings(Settings value) {
        settings = value;
        return this;
    }

    @Override
    public SimulationBuilder transport(Transport value) {
        transport = value;
        return this;
    }

    @Override
    public SimulationBuilder profile(Profile value) {
        profile = value;
        return this;
    }

    @Override
    public SimulationBuilder seed(long value) {
        seed = value;
        return this;
    }

    @Override
    public SimulationBuilder link(LinkSettings value) {
        link = value;
        return this;
    }

    @Override
    public SimulationBuilder network(NetworkSettings value) {
        network = value;
        return this;
    }

    @Override
    public SimulationBuilder timeLimit(Duration value) {
        timeLimit = value;
        return this;
    }

    @Override
    public SimulationBuilder concurrent(boolean value) {
        concurrent = value;
        return this;
    }

    @Override
    public SimulationBuilder live(boolean value) {
        live = value;
        return this;
    }

    @Override
    public SimulationBuilder strategy(Simulation.Strategy value) {
        strategy = value;
        return this;
    }

    @Override
    public SimulationBuilder jitter(Duration value) {
        jitter = value;
        return this;
    }

    @Override
    public SimulationBuilder dmaDelay(Duration value) {
        dmaDelay = value;
        return this;
    }

    @Override
    public SimulationBuilder copy() {
        SimulationBuilder copy = new SimulationBuilder();
        copy.profile = profile;
        copy.link = link;
        copy.network = network;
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

    AssembledSimulation buildIn(Home home) {
        if (live && transport == Transport.IB) {
            throw new SettingException("the transport ib cannot run live, because no socket carries it; use roce");
        }
        if (live && network != null) {
            throw new SettingException("a live run has one host and real peers, and so no network of switches");
        }
        Run.Options options = new Run.Options(
                seed,
                requireNonNullElse(link, settings.link()),
                Optional.ofNullable(network),
                transport,
                requireNonNullElse(timeLimit, live ? settings.liveTimeLimit() : settings.timeLimit()),
                live ? Run.Mode.LIVE : concurrent ? Run.Mode.CONCURRENT : Run.Mode.DETERMINISTIC,
                strategy,
                jitter,
                dmaDelay);
        return new AssembledSimulation(
                new Run(options, home), transport, requireNonNullElse(profile, settings.defaultProfile()));
    }
}
