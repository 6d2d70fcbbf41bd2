package io.qpsim.actors.internal.ib.transport;

import io.qpsim.config.internal.DeviceProfile;

/**
 * The reaction point of DCQCN: the rate of one QP, by the rules of Zhu and others (SIGCOMM 2015), or by NVIDIA's as
 * HPCC models them. It has no timers, and catches up with their periods whenever it is asked.
 */
public final class Dcqcn {
    public static final long NEVER = Long.MAX_VALUE;

    private final DeviceProfile.Dcqcn settings;
    private final boolean isNvidia;
    private final double lineRate;
    private double currentRate;
    private double targetRate;
    private double alpha;
    private long firstCnp = NEVER;
    private long alphaPeriodEnd = NEVER;
    private boolean cnpInAlphaPeriod;
    private long nextCut = NEVER;
    private long nextRise = NEVER;
    private long timerRises;
    private long byteRises;
    private long bytes;

    public Dcqcn(DeviceProfile.Dcqcn settings, long bitsPerSecond) {
        this.settings = settings;
        isNvidia = settings.rules() == DeviceProfile.DcqcnRules.NVIDIA;
        lineRate = (double) bitsPerSecond;
        currentRate = lineRate;
        targetRate = lineRate;
        alpha = settings.firstAlpha();
    }

    /** In bits a second. */
    public double rateAt(long now) {
        while (nextChange() <= now) {
            long time = nextChange();
            if (time == nextCut) {
                nextCut = NEVER;
                cut(time);
            } else {
                nextRise = time + settings.rateTimer().toNanos();
                timerRises++;
                rise();
            }
        }
        return currentRate;
    }

    public boolean isAtLineRate(long now) {
        return rateAt(now) == lineRate;
    }

    public long nextChange() {
        return Math.min(nextCut, nextRise);
    }

    public void onCnp(long now) {
        rateAt(now);
        decayAlpha(now);
        if (!isNvidia) {
            cut(now);
            alpha = (1 - settings.g()) * alpha + settings.g();
            alphaPeriodEnd = now + settings.alphaPeriod().toNanos();
            return;
        }
        if (firstCnp == NEVER) {
            firstCnp = now;
            alphaPeriodEnd = now + settings.alphaPeriod().toNanos();
        }
        cnpInAlphaPeriod = true;
        long period = settings.cutPeriod().toNanos();
        nextCut = now + period - (now - firstCnp) % period;
    }

    public void onSent(int length) {
        bytes += length;
        if (!isNvidia && bytes >= settings.byteCounter() && nextRise != NEVER) {
            bytes = 0;
            byteRises++;
            rise();
        }
    }

    private void cut(long now) {
        decayAlpha(now);
        if (!isNvidia || timerRises > 0) {
            targetRate = currentRate;
        }
        currentRate = Math.max(Math.min(lineRate, (double) settings.minRate()), currentRate * (1 - alpha / 2));
        timerRises = 0;
        byteRises = 0;
        bytes = 0;
        nextRise = now + settings.rateTimer().toNanos();
    }

    private void rise() {
        targetRate = Math.min(lineRate, targetRate + (double) increase());
        currentRate = (currentRate + targetRate) / 2;
        if (lineRate - currentRate < 1) {
            currentRate = lineRate;
            nextRise = NEVER;
        }
    }

    /** Fast recovery, then additive increase, then hyper increase. */
    private long increase() {
        int steps = settings.recoverySteps();
        if (isNvidia) {
            return timerRises <= steps
                    ? 0
                    : timerRises == steps + 1L ? settings.additiveIncrease() : settings.hyperIncrease();
        }
        long fewer = Math.min(timerRises, byteRises);
        if (fewer >= steps) {
            return settings.hyperIncrease() * (fewer - steps + 1);
        }
        return Math.max(timerRises, byteRises) >= steps ? settings.additiveIncrease() : 0;
    }

    private void decayAlpha(long now) {
        if (alphaPeriodEnd <= now) {
            long period = settings.alphaPeriod().toNanos();
            long laterPeriods = (now - alphaPeriodEnd) / period;
            alpha = (1 - settings.g()) * alpha + (cnpInAlphaPeriod ? settings.g() : 0);
            alpha *= StrictMath.pow(1 - settings.g(), (double) laterPeriods);
            cnpInAlphaPeriod = false;
            alphaPeriodEnd += (laterPeriods + 1) * period;
        }
    }
}
