# For one machine. On Kubernetes, scrape the port named admin of every pod, with the same job name and token.
rule_files: [alerts.yaml]

scrape_configs:
  - job_name: rejoin
    scrape_interval: 15s
    metrics_path: /actuator/prometheus
    authorization:
      # A copy of admin-token from the data folder.
      credentials_file: admin-token
    static_configs:
      - targets: ["127.0.0.1:8081"]
