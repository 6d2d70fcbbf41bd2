package io.qpsim.scenarios.internal.testing;

import io.qpsim.codes.Transport;
import io.qpsim.config.Profile;
import io.qpsim.config.Settings;
import io.qpsim.junit.QpsimTest;
import io.qpsim.verbs.Simulation;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.platform.commons.support.AnnotationSupport;
import org.opentest4j.TestAbortedException;

/** Carries out {@link QpsimTest}. Each invocation has its own state, so they can run in parallel. */
public final class QpsimExtension implements TestTemplateInvocationContextProvider {
    @Override
    public boolean supportsTestTemplate(ExtensionContext context) {
        return AnnotationSupport.isAnnotated(context.getTestMethod(), QpsimTest.class);
    }

    @Override
    public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext context) {
        QpsimTest test = AnnotationSupport.findAnnotation(context.getTestMethod(), QpsimTest.class)
                .orElseThrow();
        List<Profile> profiles =
                Stream.of(test.profiles()).map(Settings.defaults()::profile).toList();
        for (Profile profile : profiles) {
            if (Stream.of(test.transports()).noneMatch(profile::supports)) {
                throw new ExtensionConfigurationException(
                        "the profile " + profile.name() + " fits none of " + List.of(test.transports()));
            }
        }
        Long only = Long.getLong(Evidence.SEED_PROPERTY);
        return Stream.of(test.transports())
                .flatMap(transport -> profiles.stream()
                        .filter(profile -> profile.supports(transport))
                        .flatMap(profile -> (only != null
                                        ? LongStream.of(only)
                                        : LongStream.rangeClosed(1, test.seeds()))
                                .mapToObj(seed -> new Trial(transport, profile, seed))));
    }

    /** Added to a test's own failure, which keeps its type and its stack trace. */
    private static final class HowToReplay extends Exception {
        HowToReplay(String message) {
            super(message, null, false, false);
        }
    }

    private static final class Trial
            implements TestTemplateInvocationContext, ParameterResolver, InvocationInterceptor, AfterEachCallback {
        private final Transport transport;
        private final Profile profile;
        private final long seed;
        private final Evidence evidence;
        private @Nullable Simulation simulation;

        Trial(Transport transport, Profile profile, long seed) {
            this.transport = transport;
            this.profile = profile;
            this.seed = seed;
            evidence = new Evidence(transport);
        }

        @Override
        public String getDisplayName(int index) {
            return transport + ", " + profile.name() + ", seed " + seed;
        }

        @Override
        public List<Extension> getAdditionalExtensions() {
            return List.of(this);
        }

        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Simulation.class;
        }

        @Override
        public Simulation resolveParameter(ParameterContext parameter, ExtensionContext context) {
            if (simulation == null) {
                simulation = Simulation.builder()
                        .transport(transport)
                        .profile(profile)
                        .seed(seed)
                        .build();
                simulation.observe(evidence);
            }
            return simulation;
        }

        @Override
        public void interceptTestTemplateMethod(
                Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
                throws Throwable {
            try {
                invocation.proceed();
                if (simulation != null) {
                    simulation.finish();
                }
            } catch (TestAbortedException skipped) {
                throw skipped;
            } catch (Exception | AssertionError failure) {
                String test = context.getRequiredTestClass().getSimpleName() + "#"
                        + context.getRequiredTestMethod().getName();
                failure.addSuppressed(new HowToReplay("It failed on " + getDisplayName(0) + ". Replay it with: -Dtest='"
                        + test + "' -D" + Evidence.SEED_PROPERTY + "=" + seed + "\n"
                        + evidence.save(context.getRequiredTestClass().getName() + "."
                                + context.getRequiredTestMethod().getName() + "-" + transport + "-" + profile.name()
                                + "-" + seed)));
                throw failure;
            }
        }

        @Override
        public void afterEach(ExtensionContext context) {
            if (simulation != null) {
                simulation.close();
            }
        }
    }
}
