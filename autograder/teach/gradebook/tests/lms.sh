# shellcheck shell=bash
# Stands in for Moodle and Canvas, for Students A to G. $LMS says which, and names its folder.
# shellcheck disable=SC2034 # DOWNLOAD is for the suite

declare -A TEAM_OF=([A]="Team 1" [B]="Team 1" [C]="Team 2" [D]="Team 2" [F]="Team 3" [G]="Team 3")
declare -A UPLOADS # from LMS/LAB/WHO to the latest one's folder, time and lateness
attachments=5000

# upload LAB LETTER-OR-TEAM FOLDER "TIME AT +02:00" [late]
upload() {
    UPLOADS[$LMS/$1/$2]="$3|$4|${5:-}|$((++attachments))"
}

# number_of LETTER BASE: A is BASE + 1.
number_of() {
    echo $(($(printf %d "'$1") - 64 + $2))
}

# Each of these sets DOWNLOAD to the settings for make class.

# Participants are numbered afresh for each lab, and a team's number is also some participant's. The
# marker's Moodle shows UTC.
download_from_moodle() {
    local letter who id folder time status files=() base=$((${1#lab} * 10))
    mkdir -p moodle
    echo "First name,Last name,Email address" >moodle/roster.csv
    echo "Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Last modified (submission),Last modified (grade),Feedback comments" >"moodle/$1.csv"
    for letter in {A..G}; do
        local team='' when=-
        who="Student $letter" id=$(number_of "$letter" $base) status="No submission"
        IFS='|' read -r folder time _ <<<"${UPLOADS[moodle/$1/$letter]:-}"
        if [ -n "${UPLOADS[moodle/$1/${TEAM_OF[$letter]:-}]:-}" ]; then
            team=${TEAM_OF[$letter]}
            IFS='|' read -r folder time _ <<<"${UPLOADS[moodle/$1/$team]}"
            who=$team id=$((base + 6 - ${team#Team }))
        fi
        if [ -n "$folder" ]; then
            status="Submitted for grading"
            when=$(LC_ALL=C date -ud "$time +0200" '+"%A, %-d %B %Y, %-I:%M %p"')
            [[ ${files[*]} == *"${who}_"* ]] ||
                files+=("${who}_${id}_assignsubmission_file/submission.zip" "up/$folder/submission.zip")
        fi
        echo "Student,$letter,${letter,}@example.org" >>moodle/roster.csv
        echo "Participant $(number_of "$letter" $base),Student $letter,${letter,}@example.org,$status,$team,,100.00,$when,-," >>"moodle/$1.csv"
    done
    rm -f "moodle/$1.zip" && "$MAKE_ZIP" "moodle/$1.zip" "${files[@]}"
    DOWNLOAD=("SUBMISSIONS=moodle/$1.zip" "MOODLE=moodle/$1.csv" MOODLE_TIME_ZONE=UTC ROSTER=moodle/roster.csv)
}

# A team's file has the team's name and one member's number. The roster is the export of the groups.
download_from_canvas() {
    local letter name folder late attachment files=()
    mkdir -p canvas
    echo "name,canvas_user_id,user_id,login_id,sections,group_name" >canvas/roster.csv
    for letter in {A..G}; do
        local team=${TEAM_OF[$letter]:-} id
        id=$(number_of "$letter" 100) name=${letter,}student
        echo "\"$letter, Student\",$id,,login-$id,One,$team" >>canvas/roster.csv
        IFS='|' read -r folder _ late attachment <<<"${UPLOADS[canvas/$1/$letter]:-}"
        if [ -n "${UPLOADS[canvas/$1/$team]:-}" ] && [[ ${files[*]} != *"team${team#Team }_"* ]]; then
            IFS='|' read -r folder _ late attachment <<<"${UPLOADS[canvas/$1/$team]}"
            name=team${team#Team }
        fi
        [ -z "$folder" ] ||
            files+=("$name${late:+_LATE}_${id}_${attachment}_submission.zip" "up/$folder/submission.zip")
    done
    rm -f "canvas/$1.zip" && "$MAKE_ZIP" "canvas/$1.zip" "${files[@]}"
    DOWNLOAD=("SUBMISSIONS=canvas/$1.zip" ROSTER=canvas/roster.csv)
}
