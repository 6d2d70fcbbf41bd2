package io.qpsim.actors.internal.ib.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.qpsim.config.Settings;
import io.qpsim.config.internal.DeviceProfile;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The figures are worked out by hand from the rules of the paper, and from those of HPCC's model of NVIDIA's. */
class DcqcnTest {
    private static final long LINE = 40_000_000_000L;

    @Test
    void oneCnpHalvesTheRateWhichThenRecoversHalfOfTheGapEachPeriod() {
        Dcqcn qp = of("standard");
        qp.onCnp(0);
        assertThat(LongStream.of(54_999, 55_000, 110_000, 165_000).mapToObj(qp::rateAt))
                .containsExactly(20e9, 30e9, 35e9, 37.5e9);
        assertThat(qp.isAtLineRate(10_000_000)).isTrue();
        assertThat(qp.nextChange()).isEqualTo(Dcqcn.NEVER);
    }

    @Test
    void theTargetRisesOnlyAfterFastRecoveryAndFasterOnceBothCountersAreThrough() {
        Dcqcn qp = of("standard");
        qp.onCnp(0);
        qp.onCnp(0);
        assertThat(qp.rateAt(4 * 55_000)).isEqualTo(20e9 - 10e9 / 16);
        assertThat(qp.rateAt(5 * 55_000)).isEqualTo((20e9 - 10e9 / 16 + 20.04e9) / 2);
        for (int i = 0; i < 4; i++) {
            qp.onSent(10_000_000);
        }
        double before = qp.rateAt(5 * 55_000);
        qp.onSent(10_000_000);
        assertThat(qp.rateAt(5 * 55_000)).isEqualTo((before + 20.2e9 + 0.2e9) / 2);
    }

    @Test
    void alphaDecaysWhileNoCnpComes() {
        Dcqcn qp = of("standard");
        qp.onCnp(0);
        qp.onCnp(100 * 55_000);
        assertThat(qp.rateAt(100 * 55_000)).isCloseTo(40e9 * (1 - Math.pow(255 / 256.0, 100) / 2), within(1.0));
    }

    @Test
    void nvidiaCutsOnceAtTheEndOfAPeriodAndKeepsItsTargetUntilTheRateHasRisen() {
        Dcqcn qp = of("mlx5");
        LongStream.of(0, 1000, 2000, 3000).forEach(qp::onCnp);
        assertThat(qp.rateAt(3999)).isEqualTo(40e9);
        assertThat(qp.rateAt(4000)).isCloseTo(20e9, within(0.03e9));
        qp.onCnp(5000);
        double cutTwice = qp.rateAt(8000);
        assertThat(cutTwice).isCloseTo(10e9, within(0.2e9));
        assertThat(qp.rateAt(308_000)).isEqualTo((cutTwice + 40e9) / 2);
    }

    private static Dcqcn of(String profile) {
        return new Dcqcn(((DeviceProfile) Settings.defaults().profile(profile)).dcqcn(), LINE);
    }
}
