package dev.rejoin.profile.adapter.gamespy;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings of GameSpy's logins and search.
 *
 * @param defaultGame The id of the game for logins that name no known title.
 */
@ConfigurationProperties("rejoin.gamespy")
public record GameSpyLoginProperties(@DefaultValue("") String defaultGame) {}
