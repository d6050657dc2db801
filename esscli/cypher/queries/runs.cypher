// A data set's runs, the last first.
MATCH (:Dataset {esscli_name: $dataset})<-[:ON {esscli: true}]-(run:Run)
WHERE run.current OR NOT $current
RETURN properties(run) AS run
ORDER BY run.finished_at DESC, run.name
