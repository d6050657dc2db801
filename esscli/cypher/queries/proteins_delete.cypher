UNWIND $ids AS id
MATCH (p:Protein {dataset: $dataset, id: id})
USING INDEX p:Protein(dataset, id)
DETACH DELETE p
