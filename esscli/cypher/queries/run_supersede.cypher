MATCH (:Dataset {esscli_name: $dataset})<-[:ON {esscli: true}]-(run:Run {name: $name, current: true})
SET run.current = false
