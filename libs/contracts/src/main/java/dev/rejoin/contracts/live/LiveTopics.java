package dev.rejoin.contracts.live;

/** Makes {@link LiveTopic}s. A topic's name is unique in the deployment. */
public interface LiveTopics {
    <T> LiveTopic<T> topic(String name, Class<T> type);
}
