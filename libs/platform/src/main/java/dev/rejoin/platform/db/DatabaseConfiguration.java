package dev.rejoin.platform.db;

import dev.rejoin.contracts.internal.App;
import dev.rejoin.platform.admin.CachedHealthIndicator;
import dev.rejoin.platform.live.EventSender;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.ValidationMode;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.util.Map;
import org.hibernate.cfg.AvailableSettings;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Lazy;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;

/** Imported by the services that store something. The schema is named after the service. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(DatabaseProperties.class)
@Import({
    AuditRecorder.class,
    Outbox.class,
    IdempotencyRecords.class,
    ImportedDatabaseLimit.class,
    DatabaseDiscovery.class,
    DatabaseProvisioner.class,
    GameDatabase.class
})
public class DatabaseConfiguration {
    private static final String WAITING = "rejoin.db.waiting";
    private static final int CHECK_SECONDS = 2;

    @Bean
    @ConditionalOnMissingBean
    ConnectionBudget connectionBudget(DatabaseProperties properties, Clock clock) {
        return new ConnectionBudget(new PostgresServer(properties), clock);
    }

    @Bean
    CachedHealthIndicator dbHealthIndicator(ConnectionBudget budget, Clock clock) {
        return new CachedHealthIndicator("db", clock, () -> {
            try (Connection connection = budget.borrow(budget.postgres().homeDatabase())) {
                if (!connection.isValid(CHECK_SECONDS)) {
                    throw new SQLException("PostgreSQL does not answer");
                }
            }
            try {
                budget.failures().requireNoRecent();
            } catch (SQLException e) {
                throw new CachedHealthIndicator.Impaired(e);
            }
        });
    }

    @Bean
    GameConnectionProvider dataSource(ConnectionBudget budget, MeterRegistry meters) {
        // Services in one process share the budget.
        if (meters.find(WAITING).gauge() == null) {
            meters.gauge(WAITING, budget, ConnectionBudget::waiting);
            FunctionCounter.builder("rejoin.db.refusals", budget.failures(), DatabaseFailures::refusals)
                    .register(meters);
        }
        return new GameConnectionProvider(budget);
    }

    @Bean
    LocalContainerEntityManagerFactoryBean entityManagerFactory(
            App app, GameConnectionProvider dataSource, BeanFactory beans) {
        LocalContainerEntityManagerFactoryBean factory = new LocalContainerEntityManagerFactoryBean();
        factory.setPersistenceUnitName(app.id());
        factory.setDataSource(dataSource);
        factory.setPackagesToScan(AutoConfigurationPackages.get(beans).toArray(String[]::new));
        factory.setJpaVendorAdapter(new HibernateJpaVendorAdapter());
        factory.setValidationMode(ValidationMode.NONE);
        factory.setJpaPropertyMap(Map.of(
                AvailableSettings.MULTI_TENANT_CONNECTION_PROVIDER,
                dataSource.connectionProvider(),
                AvailableSettings.MULTI_TENANT_IDENTIFIER_RESOLVER,
                dataSource,
                AvailableSettings.DEFAULT_SCHEMA,
                app.id(),
                AvailableSettings.PHYSICAL_NAMING_STRATEGY,
                org.hibernate.boot.model.naming.PhysicalNamingStrategySnakeCaseImpl.class.getName(),
                AvailableSettings.BYTECODE_PROVIDER_INSTANCE,
                new org.hibernate.bytecode.internal.none.BytecodeProviderImpl(),
                // There is no database to ask until there is a game.
                AvailableSettings.ALLOW_METADATA_ON_BOOT,
                false,
                AvailableSettings.DIALECT,
                new StrictDialect()));
        return factory;
    }

    @Bean
    JpaTransactionManager transactionManager(EntityManagerFactory factory) {
        return new JpaTransactionManager(factory);
    }

    /** Native SQL names its schema, as services in one process share their connections. */
    @Bean
    JdbcClient jdbcClient(GameConnectionProvider dataSource) {
        return JdbcClient.create(dataSource);
    }

    /** Lazy, as a service that sends no such events has no outbox table. */
    @Bean
    @Lazy
    DurableEvents durableEvents(Outbox outbox, EventSender events, Clock clock) {
        return new DurableEvents(outbox, events, clock);
    }
}
