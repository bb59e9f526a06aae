package dev.rejoin.platform.admin;

import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.live.App;
import java.util.List;
import java.util.Optional;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.availability.AvailabilityChangeEvent;
import org.springframework.boot.availability.LivenessState;
import org.springframework.boot.availability.ReadinessState;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;

/** One application's place on the admin port. It follows what Spring Boot says of the application's state. */
final class AdminMember implements ApplicationListener<AvailabilityChangeEvent<?>> {
    private final Operations operations;
    private final ObjectProvider<AdminRelay> relay;
    private volatile boolean started;
    private volatile boolean accepting;
    private volatile boolean broken;

    AdminMember(
            App app,
            AdminPort port,
            ApplicationContext context,
            GameCatalogue catalogue,
            List<Dependency> dependencies) {
        this.operations = new Operations(context, catalogue);
        this.relay = context.getBeanProvider(AdminRelay.class);
        port.join(app, this, dependencies);
    }

    @Override
    public void onApplicationEvent(AvailabilityChangeEvent<?> event) {
        if (event.getState() instanceof ReadinessState state) {
            accepting = state == ReadinessState.ACCEPTING_TRAFFIC;
            if (accepting) {
                started = true;
            }
        } else if (event.getState() instanceof LivenessState state) {
            broken = state == LivenessState.BROKEN;
        }
    }

    boolean hasStarted() {
        return started;
    }

    boolean isAccepting() {
        return accepting;
    }

    boolean isBroken() {
        return broken;
    }

    Operations operations() {
        return operations;
    }

    Optional<AdminRelay> relay() {
        return Optional.ofNullable(relay.getIfAvailable());
    }
}
