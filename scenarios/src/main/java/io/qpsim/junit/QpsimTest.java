package io.qpsim.junit;

import io.qpsim.codes.Transport;
import io.qpsim.scenarios.internal.testing.QpsimExtension;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs a test once for each transport, profile and seed, with a {@link io.qpsim.verbs.Simulation} as its parameter.
 * When the method returns, the simulation is {@link io.qpsim.verbs.Simulation#finish finished}.
 *
 * <p>A failure says how to replay it, and leaves an HTML report, a capture and a trace beside the test reports. The
 * system properties {@code qpsim.transport} and {@code qpsim.profile} keep to one of those listed, and
 * {@code qpsim.seed} runs one seed.
 */
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@ExtendWith(QpsimExtension.class)
public @interface QpsimTest {
    /** The transports to run on. */
    Transport[] transports() default Transport.IWARP;

    /** The profiles of hosts that name none. Each runs on those of the transports that it fits. */
    String[] profiles() default "standard";

    /** How many seeds to try, from 1. */
    int seeds() default 1;

    /** The virtual time after which a run is stopped and fails, such as {@code "10s"}. The default is 30 minutes. */
    String timeLimit() default "";

    /** The default for each link, as a scenario writes it: {@code "rate: 25Gbit, latency: 5us"}. */
    String link() default "";

    /** The switches, as a scenario writes them: {@code "ecn: true, congestion_control: dcqcn"}. */
    String network() default "";
}
